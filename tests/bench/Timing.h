#pragma once

#include <QElapsedTimer>
#include <QList>

#include <algorithm>
#include <functional>

namespace systole::bench {

inline double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return timer.nsecsElapsed() / 1e6;
}

inline double medianOf(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Returns the median time of 21 runs, in milliseconds. `between` is called after each run, and is not timed.
inline double medianOf(const std::function<void()> &work, const std::function<void()> &between = [] {})
{
    QList<double> times(21);
    for (double &time : times) {
        time = millisecondsOf(work);
        between();
    }
    return medianOf(times);
}

} // namespace systole::bench
