#include "core/session/QueryEngine.h"

#include "core/session/AgentSession.h"
#include "core/store/Replay.h"

namespace systole {
namespace {

/// Ensures that a request gets exactly one reply, even if the session ends before handling the request.
class PendingReply
{
public:
    explicit PendingReply(SessionConnection::ReplyHandler onReply)
        : m_onReply(std::move(onReply))
    {
    }

    ~PendingReply() { send(fail(ErrorKind::Unavailable, QueryEngine::tr("The session is closed."))); }
    Q_DISABLE_COPY_MOVE(PendingReply)

    void send(const Result<ReplyValue> &reply)
    {
        if (const auto onReply = std::exchange(m_onReply, nullptr))
            onReply(reply);
    }

private:
    SessionConnection::ReplyHandler m_onReply;
};

} // namespace

QueryEngine::QueryEngine(const SessionSetup &setup)
    : m_sessionId(setup.plan.id)
{
    m_thread.setObjectName(QStringLiteral("session"));
    m_worker.moveToThread(&m_thread);
    QMetaObject::invokeMethod(&m_worker, [this, setup] {
        reportTail(setup);
        m_session = std::make_unique<AgentSession>(setup);
        connect(m_session.get(), &AgentSession::eventEmitted, this, &QueryEngine::eventEmitted);
        m_session->open();
    });
    connect(&m_thread, &QThread::finished, this, &QueryEngine::closed);
    m_thread.start();
}

QueryEngine::~QueryEngine()
{
    QueryEngine::sendRequest(request::Close{QStringLiteral("other")}, {});
    m_thread.wait();
}

void QueryEngine::sendRequest(const Request &data, const ReplyHandler &onReply)
{
    const auto pending = std::make_shared<PendingReply>(onReply);
    if (m_isClosing)
        return;
    m_isClosing = std::holds_alternative<request::Close>(data);
    const auto reply = [this, pending, closes = m_isClosing](const Result<ReplyValue> &value) {
        pending->send(value);
        const auto end = [this] {
            m_session.reset();
            m_thread.quit();
        };
        // The call is queued, because the session is still on the stack.
        if (closes)
            QMetaObject::invokeMethod(&m_worker, end, Qt::QueuedConnection);
    };
    QMetaObject::invokeMethod(&m_worker, [this, data, reply] { m_session->handle(data, reply); });
}

/// Shows the end of a long session while the rest is still being parsed.
void QueryEngine::reportTail(const SessionSetup &setup)
{
    const QList<Record> tail = setup.interactive ? setup.plan.file->tail() : QList<Record>();
    if (tail.isEmpty())
        return;
    const HistoryLoaded history{
        std::make_shared<const QList<Event>>(replay(tail, builtInTools(), *setup.makeWorkspace()))};
    QMetaObject::invokeMethod(this, [this, history] { emit eventEmitted({{}, history}); });
}

} // namespace systole
