#include "core/loop/LoopState.h"

#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/loop/CallAsText.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 defaultOutputTokens = 32'000;
constexpr qint64 fewestOutputTokens = 1024;
constexpr int maxOutputRecoveries = 3;
constexpr int maxStopHookBlocks = 8;
constexpr int maxPausesRunning = 10;
constexpr int maxMissingAnswerRetries = 2;
constexpr int failuresToWarnAt = 3;
constexpr int failuresToEndAt = 6;

bool canEscalate(const LoopState &state, qint64 room)
{
    return maxOutputTokens({.model = state.model,
                            .effort = state.effort,
                            .recoveries = {ContinueReason::OutputLimitEscalate}},
                           room)
        > maxOutputTokens(state, room);
}

Resolution resolveOutputLimit(const LoopState &state, qint64 room)
{
    if (canEscalate(state, room))
        return {ContinueReason::OutputLimitEscalate};
    if (state.recoveries.count(ContinueReason::OutputLimitRecovery) < maxOutputRecoveries)
        return {ContinueReason::OutputLimitRecovery, promptText(u"output-limit"_s)};
    return {TurnResult{EndReason::OutputLimitExhausted}};
}

Resolution resolvePause(const Reply &reply, const LoopState &state)
{
    if (state.consecutivePauses > maxPausesRunning)
        return {TurnResult::of({ModelError::Kind::Server, u"it pauses again and again"_s})};
    // A server resumes a paused server-side tool without a further message, but refuses a request that ends
    // in the model's text.
    const bool resumesItself = !reply.message.blocks.isEmpty() && reply.message.blocks.last().as<Opaque>();
    return {ContinueReason::NextTurn, resumesItself ? QString() : promptText(u"paused"_s)};
}

Resolution resolveTokenBudget(const LoopState &state)
{
    switch (state.tokenBudget ? state.tokenBudget->evaluate(state.outputTokens) : TokenBudget::Verdict::Met) {
    case TokenBudget::Verdict::Continue:
        return {ContinueReason::TokenBudgetContinuation,
                promptText(u"token-budget"_s).arg(state.tokenBudget->target).arg(state.outputTokens)};
    case TokenBudget::Verdict::Stalled:
        return {TurnResult{EndReason::TokenBudgetStop}};
    case TokenBudget::Verdict::Met:
        break;
    }
    return {TurnResult{EndReason::Completed}};
}

} // namespace

qint64 roomForOutput(qint64 tokens, const ContextLimits &limits)
{
    const qint64 left = limits.window - tokens;
    return left - std::min(tokens / 4, left / 3);
}

std::optional<TurnResult> checkWindow(qint64 prefixTokens, const ContextLimits &limits)
{
    if (prefixTokens <= limits.blocking)
        return std::nullopt;
    return TurnResult{EndReason::BlockingLimit,
                      QCoreApplication::translate("TurnResult",
                                                  "The model's context window of %1 tokens is too small: the "
                                                  "instructions and the list of tools alone take about %2.")
                          .arg(limits.window)
                          .arg(prefixTokens)};
}

int maxOutputTokens(const LoopState &state, qint64 room)
{
    // Thinking counts against the limit, and a thought that is cut off is paid for twice.
    const qint64 usual = defaultOutputTokens * (state.effort >= Effort::ExtraHigh ? 2 : 1);
    const qint64 wanted = usual * (state.hasTried(ContinueReason::OutputLimitEscalate) ? 2 : 1);
    return std::min({wanted, qint64(state.model.maxOutput), std::max(room, fewestOutputTokens)});
}

std::optional<TurnResult> checkSpending(const UsageRecord &total, const LoopState &state,
                                        const QueryConfig &config)
{
    if (!config.maxDollars)
        return std::nullopt;
    if (!total.dollars || !state.model.hasKnownCost())
        return TurnResult{
            EndReason::BudgetExhausted,
            QCoreApplication::translate("TurnResult",
                                        "A spending cap is set, but cannot be kept: the price of a "
                                        "model in this session is unknown.")};
    if (*total.dollars < *config.maxDollars)
        return std::nullopt;
    return TurnResult{
        EndReason::BudgetExhausted,
        QCoreApplication::translate("TurnResult", "This session has spent $%1, and its cap is $%2.")
            .arg(*total.dollars, 0, 'f', 2)
            .arg(*config.maxDollars, 0, 'f', 2),
        std::nullopt, true};
}

bool canFallBack(const LoopState &state, const QueryConfig &config)
{
    // The fallback must not return to a provider that the user has left during this turn.
    return config.fallbackModel && config.fallbackModel->id != state.model.id
        && config.fallbackModel->provider.name == state.model.provider.name;
}

Next resolveError(const ModelError &error, const LoopState &state, const QueryConfig &config,
                  bool historyHasImages)
{
    using enum ModelError::Kind;
    QList<ContinueReason> remedies;
    if (error.kind == PromptTooLong && error.namedLimit && error.limitIncludesOutput)
        remedies = {ContinueReason::SmallerOutputRetry, ContinueReason::CollapseDrainRetry,
                    ContinueReason::ReactiveCompactRetry};
    else if (error.kind == PromptTooLong)
        remedies = {ContinueReason::CollapseDrainRetry, ContinueReason::ReactiveCompactRetry};
    else if (error.kind == ThinkingRejected)
        remedies = {ContinueReason::WithoutThinkingRetry};
    else if (error.kind == MediaRejected && historyHasImages)
        remedies = {ContinueReason::WithoutMediaRetry};
    else if (error.anotherModelMayHelp() && canFallBack(state, config))
        remedies = {ContinueReason::FallbackRetry};

    for (const ContinueReason remedy : std::as_const(remedies)) {
        if (!state.hasTried(remedy))
            return remedy;
    }
    return TurnResult::of(error);
}

Keep whatToKeep(const Reply &reply, const LoopState &state, qint64 room)
{
    if (reply.stop == StopReason::OutputLimit)
        return canEscalate(state, room) ? Keep::Nothing : Keep::UpToFirstCall;
    return reply.stop == StopReason::Refusal || reply.stop == StopReason::ContextFull ? Keep::Nothing
                                                                                      : Keep::Everything;
}

bool callsShouldRun(const Reply &reply)
{
    const bool isWhole = reply.stop == StopReason::ToolUse || reply.stop == StopReason::EndTurn
        || reply.stop == StopReason::Paused;
    return isWhole && !reply.message.toolCalls().isEmpty();
}

std::optional<Resolution> resolveEarlyStop(const Reply &reply, const LoopState &state,
                                           const QueryConfig &config, qint64 room)
{
    switch (reply.stop) {
    case StopReason::OutputLimit:
        return resolveOutputLimit(state, room);
    case StopReason::Paused:
        return resolvePause(reply, state);
    case StopReason::Refusal:
        return Resolution{TurnResult::of({ModelError::Kind::Refused, reply.stopDetail})};
    case StopReason::ContextFull:
        return Resolution{resolveError({ModelError::Kind::PromptTooLong}, state, config, false)};
    case StopReason::EndTurn:
    case StopReason::ToolUse:
        break;
    }
    return std::nullopt;
}

std::optional<Resolution> resolveMissingAnswer(const Reply &reply, const LoopState &state,
                                               const ToolRegistry &tools)
{
    // A model that was asked for more has answered already, and may have nothing to add.
    const bool hasAnswered = state.reason == ContinueReason::OutputLimitRecovery
        || state.reason == ContinueReason::TokenBudgetContinuation;
    const QString text = reply.message.text();
    const bool isEmpty = isBlank(text) && !hasAnswered;
    if (!isEmpty && !holdsCallAsText(text, tools))
        return std::nullopt;
    if (state.recoveries.count(ContinueReason::MissingAnswerRetry) < maxMissingAnswerRetries)
        return Resolution{ContinueReason::MissingAnswerRetry,
                          promptText(isEmpty ? u"empty-answer"_s : u"call-as-text"_s)};
    return Resolution{TurnResult{
        EndReason::ModelFailed,
        isEmpty ? QCoreApplication::translate(
                      "TurnResult",
                      "The model keeps sending empty responses. Try again, or choose another model.")
                : QCoreApplication::translate(
                      "TurnResult",
                      "The model keeps writing its tool calls as text, so they cannot run. Turn on tool "
                      "calling in its server, or choose another model.")}};
}

Resolution resolveFailures(int failures)
{
    if (failures >= failuresToEndAt)
        return {TurnResult{EndReason::ModelFailed,
                           QCoreApplication::translate("TurnResult",
                                                       "The model keeps repeating a call that fails. Tell it "
                                                       "what to do instead, or choose another model.")}};
    return {ContinueReason::NextTurn,
            failures >= failuresToWarnAt ? promptText(u"repeated-failure"_s).arg(failures) : QString()};
}

Resolution resolveFinish(const HookOutcome &stopHooks, const LoopState &state)
{
    if (stopHooks.stop)
        return {TurnResult{EndReason::StopHookPrevented, *stopHooks.stop}};
    if (stopHooks.objections.isEmpty())
        return resolveTokenBudget(state);
    const QString objections = stopHooks.objections.join(u'\n');
    if (state.stopHookBlocks < maxStopHookBlocks)
        return {ContinueReason::StopHookBlocking, promptText(u"stop-hook"_s).arg(objections)};
    return {TurnResult{
        EndReason::HookStopped,
        QCoreApplication::translate("TurnResult", "It sent the model back eight times, and still objects: %1")
            .arg(objections)}};
}

CompactionJob::Need compactionNeed(const LoopState &state)
{
    if (state.reason == ContinueReason::CollapseDrainRetry)
        return CompactionJob::Need::Drain;
    return state.reason == ContinueReason::ReactiveCompactRetry ? CompactionJob::Need::Reactive
                                                                : CompactionJob::Need::Routine;
}

std::optional<LoopState> nextState(const LoopState &state, ContinueReason reason, const QueryConfig &config)
{
    LoopState next = state;
    next.reason = reason;
    switch (reason) {
    case ContinueReason::NextTurn:
        next.recoveries.clear();
        ++next.turn;
        break;
    case ContinueReason::StopHookBlocking:
        ++next.stopHookBlocks;
        ++next.turn;
        break;
    case ContinueReason::TokenBudgetContinuation:
        next.tokenBudget = state.tokenBudget->continuedAt(state.outputTokens);
        ++next.turn;
        break;
    case ContinueReason::ModelSwitch:
        break;
    case ContinueReason::FallbackRetry:
        next.model = *config.fallbackModel;
        [[fallthrough]];
    default:
        next.recoveries.append(reason);
    }
    return config.maxTurns && next.turn > *config.maxTurns ? std::nullopt : std::optional(next);
}

} // namespace systole
