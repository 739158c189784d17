#pragma once

#include <QDBusConnection>
#include <QObject>

namespace systole {

/// A connection to the desktop's message bus, which is made on a pool since that blocks.
class SessionBus : public QObject
{
    Q_OBJECT

public:
    SessionBus();
    ~SessionBus() override;

    /// Not connected before connected(), or if there is no bus. Calls on it then fail at once.
    QDBusConnection connection() const;

signals:
    void connected();

private:
    QString m_name;
    bool m_isConnected = false;
};

} // namespace systole
