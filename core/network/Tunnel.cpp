#include "core/network/Tunnel.h"

namespace systole {
namespace {

constexpr qint64 maxBufferedBytes = 1 << 20;

void copyOneWay(QTcpSocket &from, QTcpSocket &to)
{
    // Reading waits for a slow receiver, so that a large download does not pile up in memory.
    if (to.state() == QAbstractSocket::ConnectedState && to.bytesToWrite() < maxBufferedBytes
        && from.bytesAvailable() > 0)
        to.write(from.readAll());
    if (from.state() == QAbstractSocket::UnconnectedState && from.bytesAvailable() == 0)
        to.disconnectFromHost();
}

} // namespace

Tunnel::Tunnel(QTcpSocket *one, QTcpSocket *other, QObject *parent)
    : QObject(parent)
    , m_one(one)
    , m_other(other)
{
    for (QTcpSocket *socket : {one, other}) {
        socket->setParent(this);
        socket->setReadBufferSize(maxBufferedBytes);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(socket, &QTcpSocket::readyRead, this, &Tunnel::copy);
        connect(socket, &QTcpSocket::bytesWritten, this, &Tunnel::copy);
        // The call is queued, because a socket also emits this signal from within copy() and its destructor.
        connect(socket, &QTcpSocket::disconnected, this, &Tunnel::copy, Qt::QueuedConnection);
    }
    copy();
}

void Tunnel::copy()
{
    copyOneWay(*m_one, *m_other);
    copyOneWay(*m_other, *m_one);
    if (m_one->state() == QAbstractSocket::UnconnectedState
        && m_other->state() == QAbstractSocket::UnconnectedState)
        deleteLater();
}

} // namespace systole
