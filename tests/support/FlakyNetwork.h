#pragma once

#include "core/base/Clock.h"

#include <QTcpServer>
#include <QThread>

namespace systole::testing {

/// Relays TCP connections to a port on loopback, and cuts or delays them when told to. It works on a thread
/// of its own.
class FlakyNetwork
{
public:
    enum class Direction { ToServer, ToClient };

    explicit FlakyNetwork(quint16 serverPort);
    ~FlakyNetwork();
    Q_DISABLE_COPY_MOVE(FlakyNetwork)

    quint16 port() const { return m_port; }
    int cuts() const { return m_cuts; }

    /// Cuts all connections once so many more bytes have passed in this direction.
    void cutAfter(Direction direction, qint64 bytes);
    /// While the network is down, it cuts every connection.
    void setDown(bool isDown);
    /// Lets nothing more pass on the present connections, and leaves them open.
    void freeze();
    /// Delays the bytes in each direction.
    void setDelay(Milliseconds delay) { m_delay = delay; }

private:
    void inThread(const std::function<void()> &work);
    void relay(QTcpSocket *client, quint16 serverPort);
    void pass(QTcpSocket *source, QTcpSocket *target, Direction direction);
    void cutAll();

    QThread m_thread;
    QTcpServer *m_listener = new QTcpServer;
    quint16 m_port = 0;
    std::optional<std::pair<Direction, qint64>> m_allowance;
    bool m_isDown = false;
    std::atomic<int> m_cuts = 0;
    std::atomic<Milliseconds> m_delay;
};

} // namespace systole::testing
