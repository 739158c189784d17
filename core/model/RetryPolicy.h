#pragma once

#include "core/protocol/ModelError.h"
#include "core/protocol/Streaming.h"

namespace systole {

/// Returns the delay before retry number `attempt`, or std::nullopt if the request should not be retried.
/// `attempt` starts at 1, and `maxAttempts` counts only retries. `random` is in [0, 1), and adds jitter.
std::optional<RetryWait> planRetry(const ModelError &error, int attempt, int maxAttempts, double random);

} // namespace systole
