#include "core/extensions/Document.h"

#include "core/base/Files.h"
#include "core/workspace/TextFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/yaml.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFolders = 200;
constexpr qsizetype maxFiles = 1000;
constexpr qsizetype maxListItems = 200;

using Fields = QHash<QString, QStringList>;

class Wording
{
    Q_DECLARE_TR_FUNCTIONS(Document)
};

QStringList valuesOf(const YAML::Node &node)
{
    if (node.IsScalar())
        return {QString::fromStdString(node.Scalar())};
    QStringList values;
    for (std::size_t index = 0; node.IsSequence() && index < std::min<std::size_t>(node.size(), maxListItems);
         ++index) {
        if (node[index].IsScalar())
            values.append(QString::fromStdString(node[index].Scalar()));
    }
    return values;
}

Result<Fields> parseYaml(const QString &yaml)
{
    try {
        const YAML::Node root = YAML::Load(yaml.toStdString());
        if (!root.IsMap() && !root.IsNull())
            return fail(ErrorKind::InvalidInput, Wording::tr("Its front matter is no list of “key: value”."));
        Fields fields;
        for (const auto &member : root)
            fields.insert(valuesOf(member.first).value(0), valuesOf(member.second));
        return fields;
    } catch (const YAML::Exception &error) {
        return fail(ErrorKind::InvalidInput,
                    Wording::tr("Its front matter is broken in line %1: %2.")
                        .arg(QString::number(error.mark.line + 2), QString::fromStdString(error.msg)));
    }
}

/// People write "description: Use when: …", "argument-hint: [a] [b]" and "- **/*.ts", which other agents take
/// for text and YAML does not. A value on one line that is no valid YAML by itself is quoted.
QString withLooseValuesQuoted(const QString &yaml)
{
    static const QRegularExpression loose(uR"(\A([\w-]+: +| *- +(?=[*{]))([^\s"'|>].*?)\s*\z)"_s);
    QStringList lines = yaml.split(u'\n');
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QRegularExpressionMatch match = loose.match(lines.at(index));
        const bool goesOn =
            !match.captured(1).trimmed().startsWith(u'-') && lines.value(index + 1).startsWith(u' ');
        const bool isHint = match.captured(1).startsWith(u"argument-hint");
        if (match.hasMatch() && !goesOn && (isHint || !parseYaml(u"key: "_s + match.captured(2))))
            lines[index] = u"%1'%2'"_s.arg(match.captured(1), match.captured(2).replace(u'\'', u"''"_s));
    }
    return lines.join(u'\n');
}

} // namespace

Result<Document> Document::readPlain(const QString &path)
{
    const auto bytes = readRegularFile(path, maxBytes);
    if (!bytes && bytes.error().kind == ErrorKind::TooLarge)
        return fail(ErrorKind::TooLarge, Wording::tr("It is larger than %1 KiB.").arg(maxBytes >> 10));
    const auto file = bytes ? TextFile::decode(*bytes) : fail(bytes);
    if (!file)
        return fail(file);
    return Document{
        .body =
            QString::fromUtf8(file->content()).replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n').trimmed()};
}

Result<Document> Document::read(const QString &path)
{
    static const QRegularExpression opening(uR"(\A---[ \t]*\n)"_s);
    static const QRegularExpression closing(uR"(^---[ \t]*$)"_s, QRegularExpression::MultilineOption);
    auto document = readPlain(path);
    const QRegularExpressionMatch start = opening.match(document ? document->body : QString());
    if (!start.hasMatch())
        return document;
    const QString &text = document->body;
    const QRegularExpressionMatch end = closing.match(text, start.capturedEnd());
    if (!end.hasMatch())
        return fail(ErrorKind::InvalidInput, Wording::tr("Its front matter has no closing “---”."));
    const auto fields =
        parseYaml(withLooseValuesQuoted(text.first(end.capturedStart()).sliced(start.capturedEnd())));
    if (!fields)
        return fail(fields);
    return Document{*fields, text.sliced(end.capturedEnd()).trimmed()};
}

bool Document::flag(const QString &field, bool otherwise) const
{
    static const QStringList yes{u"true"_s, u"yes"_s, u"on"_s, u"1"_s};
    return text(field).isEmpty() ? otherwise : yes.contains(text(field), Qt::CaseInsensitive);
}

QString withCodeBlanked(const QString &markdown)
{
    static const QRegularExpression code(
        uR"(^[ \t]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+)[\s\S]*?(?:^[ \t]*+\1[`~]*+[ \t]*+$|\z)|(`++)[^\n]+?(?<!`)\2(?!`))"_s,
        QRegularExpression::MultilineOption);
    QString blanked = markdown;
    for (const QRegularExpressionMatch &match : code.globalMatch(markdown))
        std::fill_n(blanked.begin() + match.capturedStart(), match.capturedLength(), u' ');
    return blanked;
}

bool isMarkdown(const QString &path)
{
    return path.endsWith(u".md", Qt::CaseInsensitive);
}

QStringList markdownFilesIn(const QString &folder, const std::function<bool(const QString &)> &mayEnter)
{
    QStringList files;
    QSet<QString> entered;
    for (QStringList folders{folder}; !folders.isEmpty() && entered.size() < maxFolders;) {
        const QDir next(folders.takeFirst());
        const QString real = next.canonicalPath();
        if (real.isEmpty() || entered.contains(real) || !mayEnter(real))
            continue;
        entered.insert(real);
        for (const QFileInfo &entry :
             next.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
            if (entry.isDir())
                folders.append(entry.filePath());
            else if (isMarkdown(entry.fileName()))
                files.append(entry.filePath());
        }
    }
    return files.mid(0, maxFiles);
}

} // namespace systole
