#include "core/base/Clock.h"

#include <QDateTime>
#include <QTimer>

namespace systole {

Milliseconds SystemClock::now() const
{
    return Milliseconds(QDateTime::currentMSecsSinceEpoch());
}

void SystemClock::after(Milliseconds delay, QObject *context, std::function<void()> action)
{
    // Unlike QTimer::singleShot(), a child timer is destroyed with `context`, so it never wakes an idle
    // thread.
    auto *timer = new QTimer(context);
    timer->setSingleShot(true);
    timer->setTimerType(Qt::PreciseTimer);
    QObject::connect(timer, &QTimer::timeout, context, [timer, action = std::move(action)] {
        timer->deleteLater();
        action();
    });
    timer->start(delay);
}

} // namespace systole
