#pragma once

#include <QElapsedTimer>
#include <QList>

#include <algorithm>
#include <functional>

namespace systole::fixture {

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

/// Of 21 runs. `between` runs after each, and does not count.
inline double medianOf(const std::function<void()> &work, const std::function<void()> &between = [] {})
{
    QList<double> times(21);
    for (double &time : times) {
        time = millisecondsOf(work);
        between();
    }
    return medianOf(times);
}

} // namespace systole::fixture
