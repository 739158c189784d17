#include "core/changes/TextFile.h"

#include "core/changes/Diff.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QByteArray encoded(const QString &text, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding)(text);
}

} // namespace

Result<TextFile> TextFile::decode(const QByteArray &bytes)
{
    TextFile file;
    if (const auto encoding = QStringConverter::encodingForData(bytes)) {
        file.m_encoding = *encoding;
        file.m_byteOrderMark = encoded(u"\ufeff"_s, *encoding);
    }
    if (file.m_encoding == QStringConverter::Utf8) {
        file.m_content = bytes.mid(file.m_byteOrderMark.size());
    } else {
        file.m_content = QString(QStringDecoder(file.m_encoding)(bytes)).toUtf8();
        if (file.encode() != bytes)
            return fail(ErrorKind::NotText,
                        u"It starts with a %1 byte order mark, but is not valid in that encoding."_s.arg(
                            QLatin1StringView(QStringConverter::nameForEncoding(file.m_encoding))));
    }
    if (file.m_content.contains('\0'))
        return fail(ErrorKind::NotText, u"It is a binary file: it holds NUL bytes."_s);
    return file;
}

TextFile TextFile::withContent(const QByteArray &content) const
{
    TextFile file = *this;
    file.m_content = content;
    if (const QByteArray mark = "\xef\xbb\xbf"; content.startsWith(mark) && !m_content.startsWith(mark)) {
        file.m_content.remove(0, mark.size());
        if (m_byteOrderMark.isEmpty() && m_content.isEmpty())
            file.m_byteOrderMark = mark;
    }
    return file;
}

QByteArray TextFile::encode() const
{
    const bool asIs = m_encoding == QStringConverter::Utf8;
    return m_byteOrderMark + (asIs ? m_content : encoded(QString::fromUtf8(m_content), m_encoding));
}

std::optional<TextFile> mergeFiles(const TextFile &base, const TextFile &ours, const TextFile &theirs)
{
    const auto content = mergeLines(base.content(), ours.content(), theirs.content());
    return content ? std::optional(ours.withContent(*content)) : std::nullopt;
}

} // namespace systole
