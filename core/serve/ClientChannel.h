#pragma once

#include "core/serve/ClientSocket.h"

#include <QPointer>

namespace systole {

/// The engine's link to one client, which outlasts the client's connections. It numbers the messages to the
/// client, and keeps each until the client has acknowledged it. It also lets each request through only once.
class ClientChannel : public QObject
{
    Q_OBJECT

public:
    /// A client without a name cannot come back, so no message is kept for it.
    ClientChannel(const QString &name, Clock &clock);

    const QString &name() const { return m_name; }
    /// Replaces any earlier connection, answers the client's Initialize, and sends what the client has
    /// missed.
    void connectTo(ClientSocket *socket, std::optional<qint64> id, const Initialize &greeting);
    bool isConnected() const { return m_socket; }
    bool hasOpenRequests() const { return m_openRequests > 0; }
    /// Returns true if so much is under way that a message which can wait should wait for drained().
    bool isCongested() const;

    void send(const EngineMessage::Content &content);
    /// Each request that was emitted must get exactly one reply.
    void reply(qint64 id, const Result<RpcValue> &value);

signals:
    void hostRequested(qint64 id, const systole::HostRequest &request);
    void sessionRequested(qint64 id, const systole::SessionRequest &request);
    void drained();
    /// Emitted when the unacknowledged events have grown too large, and have been dropped.
    void fellBehind();
    /// Emitted when isConnected() or hasOpenRequests() has changed.
    void changed();

private:
    struct Sent {
        qint64 sequence = 0;
        Milliseconds time{};
        QByteArray line;
        bool isEvent = false;
    };

    void handle(const ClientMessage &message);
    void acknowledge(qint64 sequence);
    void dropEventsIfBehind();

    QString m_name;
    Clock &m_clock;
    QPointer<ClientSocket> m_socket;
    QList<Sent> m_unacknowledged;
    qint64 m_unacknowledgedBytes = 0;
    qint64 m_lastSequence = 0;
    qint64 m_lastRequest = 0;
    int m_openRequests = 0;
    bool m_hasConnected = false;
};

} // namespace systole
