#pragma once

#include <QApplication>
#include <QElapsedTimer>

namespace systole::bench {

/// A QApplication that measures how long the GUI thread spends handling events.
class TimedApplication : public QApplication
{
public:
    struct Times {
        QList<double> frames; ///< The busy time from the end of each paint to the end of the next, in ms.
        double longestStall = 0; ///< The longest time spent on a single event, in ms.

        double percentile99() const;
    };

    using QApplication::QApplication;

    Times timesOf(const std::function<void()> &work);

    bool notify(QObject *receiver, QEvent *event) override;

private:
    Times m_times;
    double m_sinceLastFrame = 0;
    int m_depth = 0;
    bool m_painted = false;
};

} // namespace systole::bench
