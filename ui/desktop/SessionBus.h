#pragma once

#include <QDBusConnection>
#include <QObject>

namespace systole {

/// Connects to the desktop's D-Bus session bus. Connecting blocks, so it runs on a thread pool.
class SessionBus : public QObject
{
    Q_OBJECT

public:
    SessionBus();
    ~SessionBus() override;

    /// Returns the connection. Before connected() is emitted, or if there is no bus, calls on it fail at
    /// once.
    QDBusConnection connection() const;

signals:
    void connected();

private:
    QString m_name;
    bool m_isConnected = false;
};

} // namespace systole
