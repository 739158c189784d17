#pragma once

#include "core/context/Compactor.h"
#include "core/context/ContextLimits.h"
#include "core/hooks/HookOutcome.h"
#include "core/loop/TokenBudget.h"
#include "core/model/ModelClient.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// Fixed when the user submits. Permissions are not in it: they are read for each call.
struct QueryConfig {
    ModelInfo model;
    std::optional<ModelInfo> fallbackModel;
    std::optional<Effort> effort;
    std::optional<int> maxTurns;
    std::optional<double> maxDollars; ///< For the whole session.
    std::optional<int> taskBudget;
    int maxRetries = 0;
    bool autoCompact = true;
    CacheLifetime cacheLifetime = CacheLifetime::Short;
    QuerySource source = QuerySource::Main;
};

/// Why the loop goes round again.
enum class ContinueReason {
    NextTurn,
    SmallerOutputRetry,
    CollapseDrainRetry,
    ReactiveCompactRetry,
    OutputLimitEscalate,
    OutputLimitRecovery,
    StopHookBlocking,
    TokenBudgetContinuation,
    FallbackRetry,
    ModelSwitch,
    WithoutThinkingRetry,
    WithoutMediaRetry
};

/// Replaced whole at each step.
struct LoopState {
    ModelInfo model;
    int turn = 1;
    std::optional<ContinueReason> reason; ///< Nothing in the first step.
    QList<ContinueReason> recoveries; ///< Those tried since the last NextTurn.
    int stopHookBlocks = 0;
    int pausesRunning = 0;
    qint64 outputTokens = 0;
    std::optional<TokenBudget> tokenBudget;
    std::optional<int> taskBudgetLeft; ///< As it stood at the last compaction.

    bool hasTried(ContinueReason recovery) const { return recoveries.contains(recovery); }
};

using Next = std::variant<ContinueReason, TurnResult>;

struct Resolution {
    Next next;
    QString nudge; ///< To tell the model first.
};

// The loop's decisions.

/// Some servers refuse a request whose prompt and output limit together exceed the window, and `tokens` is
/// only an estimate.
qint64 roomForOutput(qint64 tokens, const ContextLimits &limits);

/// Nothing unless the prefix alone fills the window, which no compaction can mend.
std::optional<TurnResult> checkWindow(qint64 prefixTokens, const ContextLimits &limits);

/// `room` is what the window has left.
int maxOutputTokens(const LoopState &state, qint64 room);

/// Nothing while the session may spend more.
std::optional<TurnResult> checkSpending(const UsageRecord &total, const LoopState &state,
                                        const QueryConfig &config);

/// Returns how much room the context layers have to make before the next request.
CompactionJob::Need compactionNeed(const LoopState &state);

bool canFallBack(const LoopState &state, const QueryConfig &config);
Next resolveError(const ModelError &error, const LoopState &state, const QueryConfig &config,
                  bool historyHasImages);

enum class Keep { Nothing, UpToFirstCall, Everything };
Keep whatToKeep(const Reply &reply, const LoopState &state, qint64 room);
bool callsShouldRun(const Reply &reply);

/// Nothing if the model has simply finished. Only then may Stop hooks run: one that adds text to a request
/// that fails would spiral.
std::optional<Resolution> resolveEarlyStop(const Reply &reply, const LoopState &state,
                                           const QueryConfig &config, qint64 room);
Resolution resolveFinish(const HookOutcome &stopHooks, const LoopState &state);

/// Nothing if the turn limit forbids another step.
std::optional<LoopState> nextState(const LoopState &state, ContinueReason reason, const QueryConfig &config);

} // namespace systole
