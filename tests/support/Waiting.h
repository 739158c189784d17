#pragma once

#include <QFuture>

namespace systole::testing {

inline constexpr int waitTimeoutMs = 30'000;

/// Runs the event loop until `condition` is true. The timeout only serves to turn a hang into a failure.
void waitUntil(const std::function<bool()> &condition);

template <typename T>
T waitFor(const QFuture<T> &future)
{
    waitUntil([&future] { return future.isFinished(); });
    return future.result();
}

} // namespace systole::testing
