#include "tests/bench/window/TimedApplication.h"

#include <QThread>

namespace systole::bench {

double TimedApplication::Times::percentile99() const
{
    QList<double> sorted = frames;
    std::ranges::sort(sorted);
    return sorted.value(sorted.size() * 99 / 100);
}

TimedApplication::Times TimedApplication::timesOf(const std::function<void()> &work)
{
    m_times = {};
    m_sinceLastFrame = 0;
    work();
    return m_times;
}

bool TimedApplication::notify(QObject *receiver, QEvent *event)
{
    if (QThread::currentThread() != thread())
        return QApplication::notify(receiver, event);
    m_painted |= event->type() == QEvent::Paint;
    QElapsedTimer timer;
    timer.start();
    ++m_depth;
    const bool handled = QApplication::notify(receiver, event);
    if (--m_depth > 0)
        return handled;

    const double took = timer.nsecsElapsed() / 1e6;
    m_times.longestStall = std::max(m_times.longestStall, took);
    m_sinceLastFrame += took;
    if (std::exchange(m_painted, false))
        m_times.frames.append(std::exchange(m_sinceLastFrame, 0));
    return handled;
}

} // namespace systole::bench
