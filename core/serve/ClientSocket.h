#pragma once

#include "core/rpc/LineReader.h"
#include "core/rpc/RpcMessage.h"

#include <QLocalSocket>
#include <QTimer>

namespace systole {

/// One connection of a client to the engine. It reads the client's messages, and sends heartbeats. It deletes
/// itself when it is closed.
class ClientSocket : public QObject
{
    Q_OBJECT

public:
    /// Takes over the connected `descriptor`.
    ClientSocket(int descriptor, QObject *parent);
    ~ClientSocket() override;

    void write(const QByteArray &line);
    bool hasWrittenAll() const { return m_socket.bytesToWrite() == 0; }
    /// Closes the connection at once, and drops what has not been written yet.
    void abort();

signals:
    void received(const systole::ClientMessage &message);
    void written();
    void closed();

private:
    void readMessages();

    QLocalSocket m_socket;
    LineReader m_reader;
    QTimer m_heartbeat;
    bool m_isClosed = false;
};

} // namespace systole
