#pragma once

#include <QApplication>
#include <QElapsedTimer>

namespace systole::fixture {

/// Times what the GUI thread does.
class TimedApplication : public QApplication
{
public:
    struct Times {
        QList<double> frames; ///< All the work from the end of one paint to the end of the next, in ms.
        double longestStall = 0; ///< The longest that one event took.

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

} // namespace systole::fixture
