#include "core/context/Microcompact.h"

#include "core/conversation/TokenEstimate.h"

namespace systole {
namespace {

constexpr int keptResults = 3;
constexpr qint64 smallResult = 150;

/// The model must remember the user's rejections, or it would propose the rejected action again.
bool recordsDecision(const Message &result)
{
    const ToolOutcome outcome = result.report.outcome;
    return outcome == ToolOutcome::Rejected || outcome == ToolOutcome::PartlyApplied
        || outcome == ToolOutcome::Denied;
}

/// A skill's result holds instructions, which apply for the rest of the task.
bool isSkillResult(const Message &result, const Round &round)
{
    return std::ranges::any_of(round.messages.first()->toolCalls(), [&result](const ToolCall &call) {
        return call.name == u"Skill" && call.id == result.result()->callId;
    });
}

} // namespace

QStringList clearableResults(const QList<Round> &rounds, qint64 keptTokens)
{
    QStringList ids;
    const qsizetype firstUnseen = firstUnseenRound(rounds);
    int newer = 0;
    for (qsizetype index = rounds.size() - 1; index >= 0; --index) {
        for (const MessagePtr &result : rounds[index].messages.sliced(1)) {
            const qint64 tokens = estimateTokens(*result);
            keptTokens -= tokens;
            const bool isOld = (newer++ >= keptResults || keptTokens < 0) && index < firstUnseen;
            if (isOld && !recordsDecision(*result) && !isSkillResult(*result, rounds[index])
                && tokens - estimateTokens(result->report.userNote) > smallResult)
                ids.append(result->id);
        }
    }
    return ids;
}

} // namespace systole
