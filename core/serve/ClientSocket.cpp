#include "core/serve/ClientSocket.h"

#include "core/rpc/RpcJson.h"

namespace systole {

ClientSocket::ClientSocket(int descriptor, QObject *parent)
    : QObject(parent)
{
    m_socket.setSocketDescriptor(descriptor);
    connect(&m_socket, &QLocalSocket::readyRead, this, &ClientSocket::readMessages);
    connect(&m_socket, &QLocalSocket::bytesWritten, this, &ClientSocket::written, Qt::QueuedConnection);
    // The call is queued, because a write may be what notices that the client is gone.
    connect(&m_socket, &QLocalSocket::disconnected, this, &ClientSocket::abort, Qt::QueuedConnection);
    connect(&m_heartbeat, &QTimer::timeout, this, [this] { write(encodeMessage(EngineMessage())); });
    m_heartbeat.start(heartbeatInterval);
}

ClientSocket::~ClientSocket()
{
    m_socket.disconnect(this);
}

void ClientSocket::write(const QByteArray &line)
{
    if (m_socket.state() != QLocalSocket::ConnectedState)
        return;
    m_socket.write(line);
    m_socket.flush(); // The next message may take a while to encode.
}

void ClientSocket::abort()
{
    if (std::exchange(m_isClosed, true))
        return;
    m_socket.abort();
    deleteLater();
    emit closed();
}

void ClientSocket::readMessages()
{
    const auto lines = m_reader.feed(m_socket.readAll());
    if (!lines) {
        write(encodeMessage({0, RpcReply{std::nullopt, fail(lines)}}));
        abort();
        return;
    }
    for (const QByteArray &line : *lines) {
        if (!m_isClosed)
            emit received(decodeClientMessage(line));
    }
}

} // namespace systole
