#pragma once

#include "core/protocol/ModelError.h"
#include "core/protocol/Streaming.h"

namespace systole {

/// Returns the delay before retry number `attempt`, or std::nullopt if the request should not be retried.
/// `random` is in [0, 1).
std::optional<RetryWait> planRetry(const ModelError &error, int attempt, int maxAttempts, double random);

} // namespace systole
