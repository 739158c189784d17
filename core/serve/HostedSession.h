#pragma once

#include "core/rpc/Repeats.h"
#include "core/serve/ClientChannel.h"
#include "core/serve/SessionSnapshot.h"

#include <QPointer>

namespace systole {

/// A session that is open in the engine. It passes its events to the one client that has opened it last, goes
/// on without a client, and closes itself when it has been idle for long.
class HostedSession : public QObject
{
    Q_OBJECT

public:
    static constexpr Milliseconds idleLifetime = std::chrono::hours(4);

    HostedSession(std::unique_ptr<SessionConnection> session, const SessionInfo &info, Clock &clock);

    /// Describes the session as it was when it was opened.
    const SessionInfo &info() const { return m_info; }
    const ClientChannel *client() const { return m_client; }
    bool isClosing() const { return m_isClosing; }

    /// Takes the session from its former client, and sends its present state to `client`.
    void attach(ClientChannel &client);
    /// Lets go of the client. Closes the session unless something runs in it or waits for an answer.
    void leave();
    /// Passes on the attached client's request.
    void handle(qint64 id, Request data);
    void close();

signals:
    void closed();

private:
    void forward(const Event &event);
    void send(Event event);
    void sendHeldFrames();
    void detach(std::optional<SessionEnded::Reason> reason);
    void closeIfIdle();

    SessionInfo m_info;
    Clock &m_clock;
    SessionSnapshot m_snapshot;
    QPointer<ClientChannel> m_client;
    Repeats m_repeats;
    /// The frames that wait for a congested link, joined to one for each terminal.
    QHash<QString, TerminalFrame> m_heldFrames;
    Milliseconds m_lastActivity;
    bool m_isClosing = false;
    bool m_isClosedByClient = false;
    std::unique_ptr<SessionConnection> m_session;
};

} // namespace systole
