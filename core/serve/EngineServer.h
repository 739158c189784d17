#pragma once

#include "core/serve/BackendRequestHandler.h"
#include "core/serve/HostedSession.h"

namespace systole {

/// Serves this machine's sessions to the clients that connect, such as windows on other machines.
class EngineServer : public QObject
{
    Q_OBJECT

public:
    /// `home` is the folder at which a client's relative paths start.
    EngineServer(Backend &backend, const QString &home, Clock &clock);
    /// Closes all sessions, and waits for them.
    ~EngineServer() override;

    /// Takes over the connected socket of a new client.
    void serve(int descriptor);

signals:
    /// Emitted when no client is connected, and no session or request is open.
    void finished();

private:
    void greet(ClientSocket *socket, const ClientMessage &message);
    ClientChannel &channelNamed(const QString &name);
    void handle(ClientChannel &client, qint64 id, const HostRequest &data);
    void openSession(ClientChannel &client, qint64 id, const SessionChoice &choice);
    void startSession(ClientChannel &client, qint64 id, const SessionChoice &choice);
    HostedSession *sessionOf(const ClientChannel &client, const QString &id) const;
    void dropWhatIsUnused();

    Backend &m_backend;
    QString m_home;
    Clock &m_clock;
    BackendRequestHandler m_requests;
    std::vector<std::unique_ptr<ClientChannel>> m_clients;
    std::map<QString, std::unique_ptr<HostedSession>> m_sessions; ///< By id.
    QTimer m_cleanUp;
};

} // namespace systole
