#include "core/extensions/Document.h"

#include "core/changes/TextFile.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QSet>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFolders = 200;
constexpr qsizetype maxFiles = 1000;

class DocumentText
{
    Q_DECLARE_TR_FUNCTIONS(Document)
};

} // namespace

Result<Document> Document::readPlain(const QString &path)
{
    const auto bytes = readRegularFile(path, maxBytes);
    if (!bytes && bytes.error().kind == ErrorKind::TooLarge)
        return fail(ErrorKind::TooLarge, DocumentText::tr("It is larger than %1 KiB.").arg(maxBytes >> 10));
    const auto file = bytes ? TextFile::decode(*bytes) : fail(bytes);
    if (!file)
        return fail(file);
    if (!file->content().isValidUtf8())
        return fail(ErrorKind::NotText, DocumentText::tr("It is not in UTF-8. Save it in that encoding."));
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
        return fail(ErrorKind::InvalidInput, DocumentText::tr("Its front matter has no closing “---”."));
    const auto fields = parseFrontMatter(text.first(end.capturedStart()).sliced(start.capturedEnd()));
    if (!fields)
        return fail(fields);
    return Document{*fields, text.sliced(end.capturedEnd()).trimmed()};
}

bool Document::flag(const QString &field, bool otherwise) const
{
    static const QStringList yes{u"true"_s, u"yes"_s, u"on"_s, u"1"_s};
    return text(field).isEmpty() ? otherwise : yes.contains(text(field), Qt::CaseInsensitive);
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
             next.entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot, QDir::Name)) {
            if (entry.isDir())
                folders.append(entry.filePath());
            else if (isMarkdown(entry.fileName()))
                files.append(entry.filePath());
        }
    }
    return files.mid(0, maxFiles);
}

} // namespace systole
