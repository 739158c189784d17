#include "tests/support/FlakyNetwork.h"

#include <QTcpSocket>
#include <QTimer>

namespace systole::testing {

FlakyNetwork::FlakyNetwork(quint16 serverPort)
{
    m_listener->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_listener, &QObject::deleteLater);
    m_thread.start();
    inThread([this] {
        m_listener->listen(QHostAddress::LocalHost);
        m_port = m_listener->serverPort();
    });
    QObject::connect(m_listener, &QTcpServer::newConnection, m_listener, [this, serverPort] {
        while (QTcpSocket *client = m_listener->nextPendingConnection())
            relay(client, serverPort);
    });
}

FlakyNetwork::~FlakyNetwork()
{
    m_thread.quit();
    m_thread.wait();
}

void FlakyNetwork::cutAfter(Direction direction, qint64 bytes)
{
    inThread([&] { m_allowance = {direction, bytes}; });
}

void FlakyNetwork::setDown(bool isDown)
{
    inThread([&] {
        m_isDown = isDown;
        m_allowance.reset();
        if (isDown)
            cutAll();
    });
}

void FlakyNetwork::freeze()
{
    inThread([this] {
        for (QTcpSocket *socket : m_listener->findChildren<QTcpSocket *>())
            socket->blockSignals(true);
    });
}

void FlakyNetwork::inThread(const std::function<void()> &work)
{
    QMetaObject::invokeMethod(m_listener, work, Qt::BlockingQueuedConnection);
}

void FlakyNetwork::relay(QTcpSocket *client, quint16 serverPort)
{
    auto *server = new QTcpSocket(client);
    server->connectToHost(QHostAddress::LocalHost, serverPort);
    if (m_isDown || !server->waitForConnected()) {
        delete client;
        return;
    }
    pass(client, server, Direction::ToServer);
    pass(server, client, Direction::ToClient);
}

void FlakyNetwork::pass(QTcpSocket *source, QTcpSocket *target, Direction direction)
{
    target->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    const auto later = [this, target](const std::function<void()> &work) {
        if (const Milliseconds delay = m_delay; delay.count() > 0)
            QTimer::singleShot(delay, Qt::PreciseTimer, target, work);
        else
            work();
    };
    QObject::connect(source, &QTcpSocket::disconnected, target,
                     [=] { later([target] { target->disconnectFromHost(); }); });
    QObject::connect(source, &QTcpSocket::readyRead, target, [=, this] {
        const bool isCounted = m_allowance && m_allowance->first == direction;
        const QByteArray bytes = isCounted ? source->read(m_allowance->second) : source->readAll();
        later([target, bytes] {
            target->write(bytes);
            target->flush();
        });
        if (!isCounted)
            return;
        m_allowance->second -= bytes.size();
        if (m_allowance->second == 0) {
            m_allowance.reset();
            cutAll();
        }
    });
}

void FlakyNetwork::cutAll()
{
    for (QTcpSocket *socket : m_listener->findChildren<QTcpSocket *>()) {
        socket->blockSignals(true);
        socket->abort();
    }
    ++m_cuts;
}

} // namespace systole::testing
