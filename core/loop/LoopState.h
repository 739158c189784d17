#pragma once

#include "core/loop/Ending.h"

namespace systole {

/// Fixed when the user submits. Permissions are not in it: they are read for each call.
struct QueryConfig {
    ModelInfo model;
    std::optional<Effort> effort;
    std::optional<int> maxTurns;
    int maxRetries = 0;
    CacheLifetime cacheLifetime = CacheLifetime::Short;
};

/// Why the loop goes round again.
enum class Continue { NextTurn, OutputLimitEscalate, OutputLimitRecovery };

/// Replaced whole at each step.
struct LoopState {
    int turn = 1;
    std::optional<Continue> reason; ///< Nothing in the first step.
    bool outputEscalated = false;
    int outputRecoveries = 0;
};

/// What to do about a response that asks for no tools, or whose calls must not run.
struct Resolution {
    enum class Keep { Nothing, UpToFirstCall, Everything };

    Keep keep = Keep::Everything;
    std::variant<Continue, Ending> next;
    QString nudge; ///< The name of a prompt to send the model first.
};

// The loop's decisions.

int maxOutputTokens(const LoopState &state, const QueryConfig &config);
bool callsShouldRun(const Reply &reply);
Resolution resolveWithoutTools(const Reply &reply, const LoopState &state, const QueryConfig &config);

/// Nothing if the turn limit forbids another step.
std::optional<LoopState> advance(const LoopState &state, Continue reason, const QueryConfig &config);

} // namespace systole
