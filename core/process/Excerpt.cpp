#include "core/process/Excerpt.h"

#include "core/base/Text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFailureLineLength = 500;

struct Span {
    qsizetype start = 0;
    qsizetype end = 0;
};

struct Failures {
    QList<Span> spans;
    qsizetype length = 0;
    bool isComplete = true;
};

const QRegularExpression &failurePattern(bool withWarnings)
{
    static const QString failure =
        uR"(\b(?:FAIL(?:ED|URES?)?|ERROR|FATAL|[Ff]atal|[Ff]ailed|Failure|panic(?:ked)?|Traceback|not ok)"
        R"(|Segmentation fault|undefined reference)\b|(?:\berror|Error|Exception)(?: [A-Z]+\d+|\[\w+\])?:)"
        R"(|\*\*\* |[\x{2715}-\x{2718}\x{25cf}])"_s;
    static const QRegularExpression failures(failure);
    static const QRegularExpression both(failure + uR"(|\b(?:[Ww]arning|WARN(?:ING)?)\b)"_s);
    return withWarnings ? both : failures;
}

/// The name of a test that has passed may well speak of a failure.
bool reportsSuccess(QStringView line)
{
    static const QRegularExpression success(
        uR"(\bPASS(?:ED)?\b|\b0 failed|^\s*(?:ok\b|[\x{2713}\x{2714}])|\.\.\. ok$)"_s);
    return line.contains(success);
}

qsizetype startOfLineAt(const QString &text, qsizetype position)
{
    return QStringView(text).first(position).lastIndexOf(u'\n') + 1;
}

qsizetype endOfLineAt(const QString &text, qsizetype position)
{
    const qsizetype newline = text.indexOf(u'\n', position);
    return newline < 0 ? text.size() : newline + 1;
}

/// Finds the lines in `range` that match `pattern`, each with the `linesAfter` that follow it.
Failures findFailures(const QString &text, Span range, const QRegularExpression &pattern, int linesAfter,
                      qsizetype room)
{
    Failures found;
    qsizetype covered = range.start;
    QRegularExpressionMatchIterator matches = pattern.globalMatch(text, range.start);
    while (matches.hasNext()) {
        const qsizetype at = matches.next().capturedStart();
        if (at >= range.end)
            break;
        if (at < covered)
            continue;
        Span span{std::max(covered, startOfLineAt(text, at)), endOfLineAt(text, at)};
        covered = span.end;
        if (reportsSuccess(QStringView(text).sliced(span.start, span.end - span.start).trimmed()))
            continue;
        for (int line = 0; line < linesAfter; ++line)
            span.end = endOfLineAt(text, span.end);
        span.start = std::max(span.start, at - maxFailureLineLength);
        span.end = std::min(span.end, at + maxFailureLineLength * (1 + linesAfter / 2));
        if (found.length + span.end - span.start > room) {
            found.isComplete = false;
            break;
        }
        found.spans.append(span);
        found.length += span.end - span.start;
        covered = std::max(covered, span.end);
    }
    return found;
}

/// If there are too many failures, the warnings go first, and then the lines that follow each failure.
Failures failuresThatFit(const QString &text, Span range, qsizetype room)
{
    Failures found = findFailures(text, range, failurePattern(true), 10, room);
    for (const int linesAfter : {10, 2, 0}) {
        if (!found.isComplete)
            found = findFailures(text, range, failurePattern(false), linesAfter, room);
    }
    return found;
}

} // namespace

QString excerptOf(const QString &text, qsizetype maxLength, const QString &note)
{
    if (text.size() <= maxLength)
        return text;
    const Failures failures =
        failuresThatFit(text, {maxLength / 5, text.size() - maxLength * 3 / 10}, maxLength / 2);

    // The ends get the room that is left. They are cut between lines, unless that would lose much of them.
    const qsizetype room = maxLength - failures.length;
    const qsizetype head = room * 2 / 5;
    const qsizetype tail = text.size() - room * 3 / 5;
    const qsizetype wholeHead = startOfLineAt(text, head);
    const qsizetype wholeTail = endOfLineAt(text, tail);
    QList<Span> spans = failures.spans;
    spans.append({wholeTail - tail < room / 5 ? wholeTail : tail, text.size()});
    std::ranges::sort(spans, {}, &Span::start);

    QString excerpt = leftKeepingSurrogates(text, head - wholeHead < room / 5 ? wholeHead : head).toString();
    qsizetype taken = excerpt.size();
    QString gap = failures.isComplete ? note : u"Not all lines that report a failure are shown. "_s + note;
    for (const Span &span : std::as_const(spans)) {
        const qsizetype start = std::max(taken, leftKeepingSurrogates(text, span.start).size());
        const qsizetype end = std::max(start, leftKeepingSurrogates(text, span.end).size());
        if (start > taken)
            excerpt +=
                (excerpt.endsWith(u'\n') ? u"[%1]\n"_s : u"\n[%1]\n"_s).arg(std::exchange(gap, u"…"_s));
        excerpt += QStringView(text).sliced(start, end - start);
        taken = end;
    }
    return excerpt;
}

} // namespace systole
