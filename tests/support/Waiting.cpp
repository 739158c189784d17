#include "tests/support/Waiting.h"

#include <QDeadlineTimer>
#include <QTest>
#include <QTimer>

namespace systole::testing {

void waitUntil(const std::function<bool()> &condition)
{
    QTimer wakeUp; // Polls for conditions that become true without an event.
    wakeUp.start(2);
    for (const QDeadlineTimer deadline(waitTimeoutMs); !condition();) {
        if (deadline.hasExpired())
            qFatal("%s waited in vain", QTest::currentTestFunction());
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

} // namespace systole::testing
