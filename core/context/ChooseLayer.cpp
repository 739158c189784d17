#include "core/context/ChooseLayer.h"

#include "core/context/Collapse.h"
#include "core/context/Compaction.h"
#include "core/context/Microcompact.h"
#include "core/context/Snip.h"

namespace systole {
namespace {

/// Snip and microcompact share one boundary, since each boundary invalidates the prompt cache.
Boundary planTrim(const Projection &projection, const ContextLimits &limits)
{
    const QList<Round> rounds = roundsOf(projection.messages());
    Boundary trim{.removed = obsoleteMessages(rounds),
                  .cleared = clearableResults(rounds, qRound64(limits.longestTail / projection.scale()))};
    trim.cleared.removeIf([&trim](const QString &id) { return trim.removed.contains(id); });
    trim.cause = trim.cleared.isEmpty() ? Boundary::Cause::Snip : Boundary::Cause::Microcompact;
    return trim;
}

qint64 gainOf(const Boundary &boundary, const Projection &projection)
{
    return boundary.removed.isEmpty() && boundary.cleared.isEmpty()
        ? 0
        : projection.tokens() - projection.after(boundary).tokens();
}

} // namespace

std::optional<Boundary> chooseLayer(const Projection &projection, const ContextSituation &situation)
{
    const ContextLimits &limits = situation.limits;
    const qint64 tokens = projection.tokens();
    if (tokens <= limits.pressure && !situation.cacheIsCold && !situation.overflowed)
        return std::nullopt;

    const bool isFull = tokens > limits.autocompact;
    const qint64 minimumGain = situation.overflowed ? 1 : limits.minimumGain;
    Boundary trim = planTrim(projection, limits);
    const qint64 trimGain = gainOf(trim, projection);

    // If trimming would not free enough, the summary is requested first, while the prefix is still cached.
    const bool collapseIsDue = situation.overflowed ? trimGain == 0 : !isFull;
    if (situation.mayCollapse && collapseIsDue
        && (tokens - trimGain > limits.pressure || (situation.overflowed && !situation.hasFreedTokens))) {
        if (Boundary collapse = planCollapse(projection, limits); gainOf(collapse, projection) >= minimumGain)
            return collapse;
    }

    // A small trim is accepted if the cache is cold, since a boundary is then free, or as a last resort if
    // compaction is unavailable.
    const bool isCheap = situation.cacheIsCold || (tokens > limits.blocking && !situation.mayCompact);
    if (trimGain >= (isCheap ? std::min(minimumGain, limits.shortestTail / 5) : minimumGain))
        return trim;

    if (!isFull || !situation.mayCompact)
        return std::nullopt;
    auto compaction = planFromMemory(projection, limits, Boundary::Cause::Autocompact);
    if (!compaction)
        compaction = planForSummary(projection, limits, Boundary::Cause::Autocompact);
    if (tokens <= limits.blocking && gainOf(*compaction, projection) < limits.minimumGain)
        return std::nullopt;
    return compaction;
}

} // namespace systole
