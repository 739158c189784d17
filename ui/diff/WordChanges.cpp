#include "ui/diff/WordChanges.h"

#include "core/changes/Diff.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

constexpr qsizetype maxComparedLength = 2000;

/// Holds the words of a line, each on a line of its own, so that diffLines() can compare them.
struct Words {
    QByteArray lines;
    QList<int> starts;

    explicit Words(const QString &text)
    {
        static const QRegularExpression word(uR"([A-Za-z0-9_\p{Latin}\p{Cyrillic}\p{Greek}]+|\s+|\X)"_s);
        for (const QRegularExpressionMatch &match : word.globalMatch(text)) {
            lines += match.capturedView().toUtf8() + '\n';
            starts.append(match.capturedStart());
        }
        starts.append(text.size());
    }

    /// Adds the words of `range` to `ranges`, and returns their length.
    int mark(const LineRange &range, QList<TextRange> &ranges) const
    {
        const TextRange text{starts[range.start], starts[range.end()] - starts[range.start]};
        if (text.length > 0)
            ranges.append(text);
        return text.length;
    }
};

} // namespace

WordChanges changedWords(const QString &before, const QString &after)
{
    if (std::max(before.size(), after.size()) > maxComparedLength)
        return {};
    const Words beforeWords(before);
    const Words afterWords(after);
    WordChanges changes;
    qsizetype kept = before.size();
    for (const Hunk &hunk : diffLines(beforeWords.lines, afterWords.lines)) {
        kept -= beforeWords.mark(hunk.before, changes.before);
        afterWords.mark(hunk.after, changes.after);
    }
    const qsizetype indentation =
        std::ranges::find_if_not(before, [](QChar c) { return c.isSpace(); }) - before.begin();
    const bool related =
        (kept - indentation) * 3 >= before.size() - indentation || before.simplified() == after.simplified();
    return related ? changes : WordChanges();
}

} // namespace systole
