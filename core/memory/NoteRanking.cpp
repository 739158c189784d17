#include "core/memory/NoteRanking.h"

#include "core/conversation/TokenEstimate.h"
#include "core/memory/MemoryFile.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <cmath>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 fewTokens = 300;
constexpr qsizetype maxMatches = 5;
constexpr qsizetype stemLength = 5;

/// Returns the stems of the text's words and, for scripts without spaces, its pairs of characters.
QSet<QString> termsOf(const QString &text)
{
    static const QRegularExpression term(
        uR"((?=([\p{Han}\p{Katakana}\p{Thai}]{2})).|((?:(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])\p{L}){3,40}))"_s);
    static const QStringList common =
        u"the and for with that this not are was use when from you can how what all has its but into"_s.split(
            u' ');
    QSet<QString> terms;
    for (const QRegularExpressionMatch &match : term.globalMatch(text.toCaseFolded())) {
        QString word = match.captured(match.lastCapturedIndex());
        if (common.contains(word))
            continue;
        word.chop(word.size() > 3 && word.endsWith(u's') ? 1 : 0);
        terms.insert(word.left(stemLength));
    }
    return terms;
}

QStringList within(qint64 tokens, const QStringList &notes)
{
    QStringList kept;
    for (const QString &note : notes) {
        if (estimateTokens(note) <= tokens)
            tokens -= estimateTokens(kept.emplace_back(note));
    }
    return kept;
}

} // namespace

QStringList relevantNotes(const QStringList &notes, const QString &context, qint64 tokens)
{
    if (estimateTokens(notes.join(u'\n')) <= std::min(tokens, fewTokens))
        return notes;
    const QSet<QString> wanted = termsOf(context);
    QList<QSet<QString>> shared;
    QHash<QString, int> frequency;
    for (const QString &note : notes) {
        for (const QString &term : std::as_const(shared.emplace_back(termsOf(note) & wanted)))
            ++frequency[term];
    }

    QStringList usersOwn;
    QStringList standing;
    QList<std::pair<double, qsizetype>> matches; // The newer note wins a tie.
    for (qsizetype index = notes.size() - 1; index >= 0; --index) {
        double score = 0;
        for (const QString &term : shared.at(index))
            score += std::max(0.0, std::log(notes.size() / (2.0 * frequency.value(term))));
        if (notes[index].startsWith(u"Always"))
            (MemoryFile::isGenerated(notes[index]) ? standing : usersOwn).append(notes[index]);
        else if (score > 0)
            matches.append({score, index});
    }
    std::ranges::sort(matches, std::greater());
    QStringList best;
    for (const auto &[score, index] : matches.mid(0, maxMatches))
        best.append(notes[index]);
    return within(tokens, usersOwn + standing) + within(tokens, best);
}

} // namespace systole
