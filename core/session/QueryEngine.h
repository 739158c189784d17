#pragma once

#include "core/protocol/SessionConnection.h"
#include "core/session/SessionSetup.h"

#include <QThread>

namespace systole {

class AgentSession;

/// The connection to a session in this process. The session works on a thread of its own, and requests and
/// events pass between the threads as values.
class QueryEngine : public SessionConnection
{
    Q_OBJECT

public:
    explicit QueryEngine(const SessionSetup &setup);
    /// Closes the session, and waits for its writes and its SessionEnd hooks. To end several sessions at
    /// once, send each a Close request first.
    ~QueryEngine() override;

    QString sessionId() const override { return m_sessionId; }
    void sendRequest(const Request &data, const ReplyHandler &onReply) final;

private:
    void reportTail(const SessionSetup &setup);

    QString m_sessionId;
    bool m_isClosing = false;
    QThread m_thread;
    QObject m_worker; ///< Lives on m_thread, and receives the requests there.
    std::unique_ptr<AgentSession> m_session; ///< Created, used and destroyed only on m_thread.
};

} // namespace systole
