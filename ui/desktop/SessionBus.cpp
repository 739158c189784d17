#include "ui/desktop/SessionBus.h"

#include "core/base/Async.h"

#include <QUuid>
#include <QtConcurrentRun>

namespace systole {

SessionBus::SessionBus()
    : m_name(QUuid::createUuid().toString())
{
    const auto open = [name = m_name] {
        return QDBusConnection::connectToBus(QDBusConnection::SessionBus, name).isConnected();
    };
    whenFinished(QtConcurrent::run(open), this, [this](bool isConnected) {
        m_isConnected = isConnected;
        if (isConnected)
            emit connected();
    });
}

SessionBus::~SessionBus()
{
    QDBusConnection::disconnectFromBus(m_name);
}

QDBusConnection SessionBus::connection() const
{
    return QDBusConnection(m_isConnected ? m_name : QString());
}

} // namespace systole
