#include "core/context/Compaction.h"

#include "core/base/Text.h"
#include "core/context/Round.h"

#include <QSet>

namespace systole {
namespace {

constexpr int fewestTextMessages = 5;
constexpr qint64 usualPrefixTokens = 3500;
constexpr qint64 shortPromptTokens = 500;

QSet<qsizetype> userRoundsToKeep(const QList<Round> &rounds, const Projection &projection,
                                 const ContextLimits &limits)
{
    QList<qsizetype> prompts;
    for (qsizetype index = 0; index < rounds.size(); ++index) {
        if (rounds[index].author() == Author::User)
            prompts.append(index);
    }
    QSet<qsizetype> kept;
    qint64 tokens = 0;
    const auto keepIfWithin = [&](qsizetype index, qint64 room) {
        const qint64 size = projection.tokensOf(rounds[index].messages);
        if (tokens + size > room)
            return false;
        tokens += size;
        kept.insert(index);
        return true;
    };
    if (!prompts.isEmpty())
        keepIfWithin(prompts.takeLast(), std::numeric_limits<qint64>::max());
    // A huge first message is dropped, since keeping it would leave no room to work for the whole session.
    if (!prompts.isEmpty())
        keepIfWithin(prompts.takeFirst(), limits.pressure);
    while (!prompts.isEmpty() && keepIfWithin(prompts.takeLast(), limits.userMessages)) {}
    return kept;
}

Boundary removeBefore(qsizetype tailStart, const QList<Round> &rounds, const Projection &projection,
                      const ContextLimits &limits, Boundary::Cause cause)
{
    const QSet<qsizetype> keptPrompts = userRoundsToKeep(rounds, projection, limits);
    Boundary boundary{cause};
    for (qsizetype index = 0; index < tailStart; ++index) {
        if (!keptPrompts.contains(index))
            boundary.removed += rounds[index].ids();
    }
    return boundary;
}

/// Returns the index of the first prompt that the model has not answered. Such prompts, and the notes between
/// them, are placed after the summary.
qsizetype firstUnansweredPrompt(const QList<Round> &rounds)
{
    qsizetype first = rounds.size();
    for (qsizetype index = rounds.size() - 1; index >= 0 && rounds[index].author() != Author::Model;
         --index) {
        if (rounds[index].author() == Author::User)
            first = index;
    }
    return first;
}

qint64 tokensFrom(qsizetype start, const QList<Round> &rounds, const Projection &projection)
{
    qint64 tokens = 0;
    for (const Round &round : rounds.sliced(start))
        tokens += projection.tokensOf(round.messages);
    return tokens;
}

} // namespace

qint64 longestPrompt(const Projection &projection, const ContextLimits &limits)
{
    // The prefix is not known yet at a session's first prompt, so a typical size is assumed.
    const qint64 prefix =
        projection.prefix().system.isEmpty() ? usualPrefixTokens : projection.prefixTokens();
    return std::max(shortPromptTokens,
                    qRound64((limits.autocompact - limits.minimumGain - prefix) / projection.scale()));
}

std::optional<Boundary> planFromMemory(const Projection &projection, const ContextLimits &limits,
                                       Boundary::Cause cause)
{
    if (!projection.memory())
        return std::nullopt;
    const QList<Round> rounds = roundsOf(projection.messages());
    const qsizetype firstUnseen = firstUnseenRound(rounds);
    qsizetype start = rounds.size();
    qint64 tokens = 0;
    for (int textMessages = 0; start > 0; --start) {
        const Round &round = rounds[start - 1];
        const qint64 size = projection.tokensOf(round.messages);
        const bool needed = start > firstUnseen || !projection.memoryCovers(*round.messages.last());
        const bool wanted = (tokens < limits.shortestTail || textMessages < fewestTextMessages)
            && tokens + size <= limits.longestTail;
        if (!needed && !wanted)
            break;
        tokens += size;
        textMessages += round.author() != Author::Systole && !isBlank(round.messages.first()->text()) ? 1 : 0;
    }

    Boundary boundary = removeBefore(start, rounds, projection, limits, cause);
    boundary.summary = projection.memory()->text;
    if (boundary.removed.isEmpty() || projection.after(boundary).tokens() > limits.pressure)
        return std::nullopt;
    return boundary;
}

Boundary planForSummary(const Projection &projection, const ContextLimits &limits, Boundary::Cause cause)
{
    const QList<Round> rounds = roundsOf(projection.messages());
    const qint64 roomForTail = std::min(limits.window / 3, limits.autocompact - projection.prefixTokens());
    qsizetype start = rounds.size();
    for (const qsizetype candidate : {firstUnansweredPrompt(rounds), firstUnseenRound(rounds)}) {
        if (tokensFrom(candidate, rounds, projection) <= roomForTail)
            start = std::min(start, candidate);
    }
    return removeBefore(start, rounds, projection, limits, cause);
}

} // namespace systole
