#include "core/loop/LoopState.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int defaultOutputTokens = 32'000;
constexpr int escalatedOutputTokens = 64'000;
constexpr int maxOutputRecoveries = 3;

using Keep = Resolution::Keep;

Resolution resolveOutputLimit(const LoopState &state, const QueryConfig &config)
{
    if (maxOutputTokens({.outputEscalated = true}, config) > maxOutputTokens(state, config))
        return {Keep::Nothing, Continue::OutputLimitEscalate};
    if (state.outputRecoveries < maxOutputRecoveries)
        return {Keep::UpToFirstCall, Continue::OutputLimitRecovery, u"output-limit"_s};
    return {Keep::UpToFirstCall, Ending{End::OutputLimitExhausted}};
}

Resolution resolvePause(const Reply &reply)
{
    // A server resumes its own tool's work as it is, but refuses a request that ends in the model's text.
    const bool resumesItself = !reply.message.blocks.isEmpty() && reply.message.blocks.last().as<Opaque>();
    return {Keep::Everything, Continue::NextTurn, resumesItself ? QString() : u"paused"_s};
}

} // namespace

int maxOutputTokens(const LoopState &state, const QueryConfig &config)
{
    return std::min(state.outputEscalated ? escalatedOutputTokens : defaultOutputTokens,
                    config.model.maxOutput);
}

bool callsShouldRun(const Reply &reply)
{
    const bool isWhole = reply.stop == StopReason::ToolUse || reply.stop == StopReason::EndTurn
        || reply.stop == StopReason::Paused;
    return isWhole && !reply.message.toolCalls().isEmpty();
}

Resolution resolveWithoutTools(const Reply &reply, const LoopState &state, const QueryConfig &config)
{
    switch (reply.stop) {
    case StopReason::OutputLimit:
        return resolveOutputLimit(state, config);
    case StopReason::Paused:
        return resolvePause(reply);
    case StopReason::Refusal:
        return {Keep::Nothing, Ending::of({ModelError::Kind::Refused, reply.stopDetail})};
    case StopReason::ContextFull:
        return {Keep::UpToFirstCall, Ending::of({ModelError::Kind::PromptTooLong})};
    case StopReason::EndTurn:
    case StopReason::ToolUse:
        break;
    }
    return {Keep::Everything, Ending{End::Completed}};
}

std::optional<LoopState> advance(const LoopState &state, Continue reason, const QueryConfig &config)
{
    LoopState next = state;
    switch (reason) {
    case Continue::NextTurn:
        next = {.turn = state.turn + 1};
        break;
    case Continue::OutputLimitEscalate:
        next.outputEscalated = true;
        break;
    case Continue::OutputLimitRecovery:
        ++next.outputRecoveries;
        break;
    }
    next.reason = reason;
    return config.maxTurns && next.turn > *config.maxTurns ? std::nullopt : std::optional(next);
}

} // namespace systole
