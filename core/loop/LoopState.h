#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/context/Compactor.h"
#include "core/context/ContextLimits.h"
#include "core/hooks/HookOutcome.h"
#include "core/loop/RepeatedFailures.h"
#include "core/loop/TokenBudget.h"
#include "core/model/ModelClient.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// The settings of a turn, which are fixed when the user submits the prompt. Permissions are not included,
/// because they are read again for each tool call.
struct QueryConfig {
    ModelInfo model;
    std::optional<ModelInfo> fallbackModel;
    std::optional<Effort> effort;
    std::optional<int> maxTurns; ///< The limit on LoopState::turn.
    std::optional<double> maxDollars; ///< The spending cap for the whole session.
    std::optional<int> taskBudget; ///< The tokens that the server advises the model to spend on the task.
    int maxRetries = 0;
    bool autoCompact = true;
    CacheLifetime cacheLifetime = CacheLifetime::Short;
    QuerySource source = QuerySource::Main;
};

/// The reason why the loop runs another step. A step is one request to the model, and its tool calls.
enum class ContinueReason {
    NextTurn, ///< The ordinary case, as after tool calls.
    SmallerOutputRetry, ///< The prompt and the output limit together exceeded the context window.
    CollapseDrainRetry, ///< The prompt was too long, so room is freed without a compaction.
    ReactiveCompactRetry, ///< The prompt is still too long, so the conversation is compacted.
    OutputLimitEscalate, ///< The response was cut off, and is requested again with a higher limit.
    OutputLimitRecovery, ///< The response was cut off, and the model is asked to continue it.
    MissingAnswerRetry, ///< The response was empty, or had a call written as text.
    StopHookBlocking, ///< A Stop hook objected, and sent the model back to work.
    TokenBudgetContinuation,
    FallbackRetry,
    ModelSwitch,
    WithoutThinkingRetry,
    WithoutMediaRetry
};

/// The state that the loop carries from step to step. nextState() builds a new value for each step.
struct LoopState {
    ModelInfo model;
    std::optional<Effort> effort;
    int turn = 1; ///< The number of the current response. Recoveries and model switches do not count.
    std::optional<ContinueReason> reason; ///< Why this step runs. Empty in the first step.
    QList<ContinueReason> recoveries; ///< The recoveries that were tried since the last NextTurn.
    int stopHookBlocks = 0;
    int consecutivePauses = 0; ///< The number of responses in a row that ended in StopReason::Paused.
    RepeatedFailures repeatedFailures;
    qint64 outputTokens = 0;
    std::optional<TokenBudget> tokenBudget;
    std::optional<int> taskBudgetLeft; ///< The task budget that remained at the last compaction.

    bool hasTried(ContinueReason recovery) const { return recoveries.contains(recovery); }
};

using Next = std::variant<ContinueReason, TurnResult>;

/// Says whether the loop continues or ends after a response.
struct Resolution {
    Next next;
    QString nudge; ///< A note to send to the model before the loop continues. May be empty.
};

// The functions below make the loop's decisions. They have no side effects.

/// Returns how many output tokens fit after a prompt of `tokens`, less a safety margin. `tokens` is only an
/// estimate, and some servers refuse a request whose prompt plus output limit exceeds the context window.
qint64 roomForOutput(qint64 tokens, const ContextLimits &limits);

/// Returns a failure if the prefix alone fills the context window, which compaction cannot fix.
std::optional<TurnResult> checkWindow(qint64 prefixTokens, const ContextLimits &limits);

/// Returns the output limit for the next request. `room` is the space left in the context window.
int maxOutputTokens(const LoopState &state, qint64 room);

/// Returns why the spending cap ends the turn, or std::nullopt if the session may spend more.
std::optional<TurnResult> checkSpending(const UsageRecord &total, const LoopState &state,
                                        const QueryConfig &config);

/// Returns the level of compaction that is needed before the next request.
CompactionJob::Need compactionNeed(const LoopState &state);

bool canFallBack(const LoopState &state, const QueryConfig &config);
/// Returns the first untried recovery that suits `error`, or else the result that ends the turn.
Next resolveError(const ModelError &error, const LoopState &state, const QueryConfig &config,
                  bool historyHasImages);

/// How much of a response is recorded. UpToFirstCall drops the first tool call and all that follows it.
enum class Keep { Nothing, UpToFirstCall, Everything };
Keep whatToKeep(const Reply &reply, const LoopState &state, qint64 room);
bool callsShouldRun(const Reply &reply);

/// Decides what follows a response that stopped early. Returns std::nullopt if the model finished normally.
/// Stop hooks may run only in that case, because a hook that adds text to a failing request would make it
/// fail again and again.
std::optional<Resolution> resolveEarlyStop(const Reply &reply, const LoopState &state,
                                           const QueryConfig &config, qint64 room);
/// Sends the model back, or ends the turn as a failure, if its last words are no answer. Returns std::nullopt
/// if they are one.
std::optional<Resolution> resolveMissingAnswer(const Reply &reply, const LoopState &state,
                                               const ToolRegistry &tools);
/// Decides what follows tool calls, of which one has failed `failures` times. See RepeatedFailures.
Resolution resolveFailures(int failures);
/// Decides what follows a normal finish, from the Stop hooks' outcome and then the token budget.
Resolution resolveFinish(const HookOutcome &stopHooks, const LoopState &state);

/// Returns the state for the next step, or std::nullopt if the turn limit forbids another step.
std::optional<LoopState> nextState(const LoopState &state, ContinueReason reason, const QueryConfig &config);

} // namespace systole
