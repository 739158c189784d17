#include "core/workspace/LegacyEncoding.h"

#include "core/base/GlobPattern.h"
#include "core/platform/Files.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QStringList trimmedLinesOf(const QString &path, const WorkspaceView &workspace)
{
    QStringList lines = decodeText(workspace.read(path).value_or(QByteArray())).split(u'\n');
    for (QString &line : lines)
        line = line.trimmed();
    return lines;
}

/// In both formats, a pattern without a slash matches at any depth.
bool patternCovers(const QString &pattern, const QString &relativePath)
{
    const QString anchored =
        pattern.contains(u'/') ? pattern.mid(pattern.startsWith(u'/') ? 1 : 0) : u"**/"_s + pattern;
    // EditorConfig allows "lib/**.c" for "lib/**/*.c".
    return GlobPattern(QString(anchored).replace(u"**."_s, u"**/*."_s)).matches(relativePath);
}

struct Declaration {
    QString encoding;
    bool isOutermost = false; ///< True if the folders above do not count.
};

Declaration fromEditorConfig(const QDir &folder, const QString &path, const WorkspaceView &workspace)
{
    Declaration found;
    bool applies = false;
    for (const QString &line : trimmedLinesOf(folder.filePath(u".editorconfig"_s), workspace)) {
        const QString key = line.section(u'=', 0, 0).trimmed().toLower();
        const QString value = line.section(u'=', 1).trimmed().toLower();
        if (line.startsWith(u'[') && line.endsWith(u']'))
            applies = patternCovers(line.sliced(1).chopped(1), folder.relativeFilePath(path));
        else if (key == u"charset" && applies)
            found.encoding = value;
        else if (key == u"root")
            found.isOutermost = value == u"true";
    }
    return found;
}

Declaration fromGitAttributes(const QDir &folder, const QString &path, const WorkspaceView &workspace)
{
    static const QRegularExpression attribute(
        uR"re(\A(?|"([^"]+)"|([^#\s]\S*))(?=\s).*\s(?:working-tree-)?encoding=(\S+))re"_s);
    Declaration found{.isOutermost =
                          workspace.status(folder.filePath(u".git"_s)).kind != FileStatus::Kind::Missing};
    for (const QString &line : trimmedLinesOf(folder.filePath(u".gitattributes"_s), workspace)) {
        const QRegularExpressionMatch match = attribute.match(line);
        if (match.hasMatch() && patternCovers(match.captured(1), folder.relativeFilePath(path)))
            found.encoding = match.captured(2);
    }
    return found;
}

/// The nearest declaration wins. git's comes first, because git converts the file by it.
QString declaredEncoding(const QString &path, const WorkspaceView &workspace)
{
    for (const auto read : {fromGitAttributes, fromEditorConfig}) {
        Declaration found;
        for (QString folder = path; found.encoding.isEmpty() && !found.isOutermost && folder != u"/";) {
            folder = QFileInfo(folder).path();
            found = read(QDir(folder), path, workspace);
        }
        if (!found.encoding.isEmpty())
            return found.encoding;
    }
    return {};
}

} // namespace

LegacyEncoding::LegacyEncoding(const QByteArray &name)
    : m_name(name)
{
}

std::optional<LegacyEncoding> LegacyEncoding::of(const QString &path, const TextFile &file,
                                                 const WorkspaceView &workspace)
{
    const QByteArray &bytes = file.content();
    const bool isAscii =
        std::ranges::all_of(bytes, [](char byte) { return static_cast<uchar>(byte) < 0x80; });
    if ((!isAscii && bytes.isValidUtf8()) || file.encode() != bytes)
        return std::nullopt;
    const QByteArray name = declaredEncoding(path, workspace).toLatin1();
    if (name.isEmpty() || name.toLower().startsWith("utf") || !QStringDecoder(name.constData()).isValid())
        return std::nullopt;
    const LegacyEncoding encoding(name);
    const bool isUsable =
        encoding.encode(u"a\r\n"_s) == "a\r\n" && encoding.encode(encoding.decode(bytes)) == bytes;
    return isUsable ? std::optional(encoding) : std::nullopt;
}

TextFile LegacyEncoding::toUtf8(const TextFile &file) const
{
    return file.withContent(decode(file.content()).toUtf8());
}

Result<TextFile> LegacyEncoding::fromUtf8(const TextFile &file) const
{
    const QString text = QString::fromUtf8(file.content());
    const QByteArray bytes = encode(text);
    const QString back = decode(bytes);
    if (back == text)
        return TextFile().withContent(bytes);
    const QStringView rest(std::ranges::mismatch(text, back).in1, text.end());
    return fail(ErrorKind::NotText,
                u"The file's declared encoding, %1, has no %2. Use another character, or an escape."_s.arg(
                    name(), rest.left(!rest.isEmpty() && rest.front().isHighSurrogate() ? 2 : 1)));
}

QString LegacyEncoding::decode(const QByteArray &bytes) const
{
    return QStringDecoder(m_name.constData())(bytes);
}

QByteArray LegacyEncoding::encode(const QString &text) const
{
    return QStringEncoder(m_name.constData())(text);
}

QByteArray readableContent(const QString &path, const TextFile &file, const WorkspaceView &workspace)
{
    const auto encoding =
        file.content().isValidUtf8() ? std::nullopt : LegacyEncoding::of(path, file, workspace);
    return (encoding ? encoding->toUtf8(file) : file).content();
}

} // namespace systole
