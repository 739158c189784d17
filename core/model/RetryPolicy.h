#pragma once

#include "core/protocol/ModelError.h"
#include "core/protocol/Streaming.h"

namespace systole {

/// The wait before retry number `attempt`, or nothing if the error is final. `random` is in [0, 1).
std::optional<RetryWait> planRetry(const ModelError &error, int attempt, int maxAttempts, double random);

} // namespace systole
