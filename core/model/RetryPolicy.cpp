#include "core/model/RetryPolicy.h"

#include <cmath>

namespace systole {
namespace {

constexpr double firstDelayMs = 500;
constexpr double longestDelayMs = 32'000;
constexpr double jitter = 0.25;

} // namespace

std::optional<RetryWait> planRetry(const ModelError &error, int attempt, int maxAttempts, double random)
{
    if (attempt > maxAttempts || !error.isRetryable())
        return std::nullopt;
    const double backoff = std::min(std::ldexp(firstDelayMs, attempt - 1), longestDelayMs);
    const Milliseconds delay(std::llround(backoff * (1 - jitter * random)));
    return RetryWait{attempt, maxAttempts, std::max(delay, error.retryAfter.value_or(delay)), error};
}

} // namespace systole
