#pragma once

#include "core/model/ModelError.h"

namespace systole {

struct RetryWait {
    int attempt = 0; ///< The retry that is waited for, from 1.
    int maxAttempts = 0;
    Milliseconds delay{};
    ModelError error;
};

/// The wait before retry number `attempt`, or nothing if the error is final. `random` is in [0, 1).
std::optional<RetryWait> planRetry(const ModelError &error, int attempt, int maxAttempts, double random);

} // namespace systole
