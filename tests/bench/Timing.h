#pragma once

#include <QElapsedTimer>

#include <algorithm>
#include <array>
#include <functional>

namespace systole::bench {

inline double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return timer.nsecsElapsed() / 1e6;
}

/// Of 21 runs. `between` runs after each, and does not count.
inline double medianOf(const std::function<void()> &work, const std::function<void()> &between = [] {})
{
    std::array<double, 21> times{};
    for (double &time : times) {
        time = millisecondsOf(work);
        between();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace systole::bench
