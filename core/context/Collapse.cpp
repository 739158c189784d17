#include "core/context/Collapse.h"

#include "core/context/Round.h"

namespace systole {

Boundary planCollapse(const Projection &projection, const ContextLimits &limits)
{
    const QList<Round> rounds = roundsOf(projection.messages());
    const qsizetype firstUnseen = firstUnseenRound(rounds);
    Boundary boundary{Boundary::Cause::Collapse};
    qint64 newer = 0;
    for (qsizetype index = rounds.size() - 1; index >= 0; --index) {
        newer += projection.tokensOf(rounds[index].messages);
        if (newer > limits.window / 4 && index < firstUnseen && rounds[index].author() == Author::Model)
            boundary.removed += rounds[index].ids();
    }
    return boundary;
}

} // namespace systole
