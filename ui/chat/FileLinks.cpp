#include "ui/chat/FileLinks.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns true if `path` looks like a file name. Host names are excluded, as `host:port` resembles
/// `path:line`.
bool looksLikeAFile(const QString &path)
{
    static const QRegularExpression file(uR"(/|\.[A-Za-z]\w*\z|\A[A-Z][a-z]+file\z)"_s);
    static const QRegularExpression host(uR"(\A[^/]*\.(com|org|net|io|dev|local|internal)\z|//)"_s);
    return path.contains(file) && !path.contains(host);
}

} // namespace

std::optional<FilePlace> placeInTarget(const QString &target)
{
    static const QRegularExpression shape(uR"(\A([^:#?]+)(?:(?:#L|:)(\d{1,9})[-:LC\d]*)?\z)"_s);
    const QRegularExpressionMatch match = shape.match(target);
    const QString path = QUrl::fromPercentEncoding(match.captured(1).toUtf8());
    if (!looksLikeAFile(path))
        return std::nullopt;
    return FilePlace{path, std::max(1, match.captured(2).toInt())};
}

StyledText withFileLinks(StyledText text)
{
    static const QRegularExpression inProse(uR"((?<![\w./@+-])([\w./@+-]{1,300}+):(\d{1,9})(?:[-:]\d+)?)"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression withSpaces(uR"(\A[\w./@+ -]{1,300}\z)"_s,
                                               QRegularExpression::UseUnicodePropertiesOption);
    if (!text.text.contains(u':'))
        return text;
    const QList<StyledText::Span> spans = text.spans;
    for (const QRegularExpressionMatch &match : inProse.globalMatch(text.text)) {
        int start = match.capturedStart();
        const auto around = std::ranges::find_if(spans, [start](const StyledText::Span &span) {
            return span.start <= start && start < span.start + span.length;
        });
        const TextStyle style = around == spans.end() ? TextStyle() : around->style;
        if (!looksLikeAFile(match.captured(1)) || style.isLink())
            continue;
        // A file name may contain spaces only inside a code span, which shows where the name starts.
        if (style.code
            && text.text.sliced(around->start, match.capturedEnd(1) - around->start).contains(withSpaces))
            start = around->start;
        const FilePlace place{text.text.sliced(start, match.capturedEnd(1) - start),
                              std::max(1, match.captured(2).toInt())};
        text.spans.append({start, int(match.capturedEnd() - start), {.place = place}});
    }
    return text;
}

} // namespace systole
