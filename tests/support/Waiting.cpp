#include "tests/support/Waiting.h"

#include <QDeadlineTimer>
#include <QTest>
#include <QTimer>

namespace systole::testing {

void waitUntil(const std::function<bool()> &condition)
{
    QTimer wakeUp; // For conditions that no event announces.
    wakeUp.start(2);
    for (const QDeadlineTimer deadline(patienceMs); !condition();) {
        if (deadline.hasExpired())
            qFatal("%s waited in vain", QTest::currentTestFunction());
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

} // namespace systole::testing
