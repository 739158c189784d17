#include "core/tools/PdfText.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "core/platform/RunProcess.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxPdfTextLength = 80'000;

/// `texts` begins with the first wanted page, and has one page more than is wanted if the file goes on.
ToolOutput showPages(const QStringList &texts, const PageRange &pages, qsizetype maxLength)
{
    QString text;
    int page = pages.first;
    for (; page <= pages.last && page - pages.first < texts.size() && text.size() < maxLength; ++page) {
        const QString &content = texts[page - pages.first];
        text += u"[Page %1]\n%2\n"_s.arg(
            QString::number(page),
            isBlank(content) ? u"[It has no text, and may be a picture or a scan.]"_s : content);
    }
    text += page - pages.first < texts.size()
        ? u"[There is more. Go on with pages \"%1-%2\".]"_s.arg(page).arg(page + PageRange::maxCount - 1)
        : u"[That is the last page.]"_s;
    return {.text = text, .shortenedTo = std::bind_front(showPages, texts, pages)};
}

ToolOutput outputOfPdftotext(const PageRange &pages, const Result<ProcessOutput> &output)
{
    if (!output && output.error().kind == ErrorKind::Unavailable)
        return ToolOutput::failure(u"Reading a PDF needs pdftotext, from the package poppler-utils. "_s
                                   + output.error().message);
    if (!output)
        return ToolOutput::failure(output.error());
    if (output->exitCode != 0 || output->truncated)
        return ToolOutput::failure(u"The PDF's pages cannot be read. "_s
                                   + abridged(QString::fromUtf8(output->standardError).trimmed(), 500));
    QStringList texts = QString::fromUtf8(output->standardOutput).split(u'\f');
    texts.removeLast(); // Each page ends in a form feed.
    return showPages(texts, pages, maxPdfTextLength);
}

} // namespace

Result<PageRange> PageRange::parse(const QString &text)
{
    if (isBlank(text))
        return PageRange();
    static const QRegularExpression range = wholeMatch(uR"(\s*(\d{1,6})\s*(?:-\s*(\d{1,6})\s*)?)"_s);
    const QRegularExpressionMatch match = range.match(text);
    const int first = match.captured(1).toInt();
    const int last = match.captured(match.lastCapturedIndex()).toInt();
    if (first < 1 || last < first)
        return fail(ErrorKind::InvalidInput,
                    u"`pages` must be one page or one range, as in \"3\" or \"3-7\"."_s);
    return PageRange{first, std::min(last, first + maxCount - 1)};
}

QFuture<ToolOutput> showPdf(const QByteArray &pdf, const PageRange &pages, const ReadOnlyContext &context)
{
    const ProcessSpec pdftotext =
        context.workspace.helper(u"pdftotext"_s,
                                 {u"-layout"_s, u"-enc"_s, u"UTF-8"_s, u"-f"_s, QString::number(pages.first),
                                  u"-l"_s, QString::number(pages.last + 1), u"-"_s, u"-"_s});
    return mapFuture(runProcess(pdftotext, {.input = pdf, .stop = context.stop}, context.owner),
                     context.owner, std::bind_front(outputOfPdftotext, pages));
}

} // namespace systole
