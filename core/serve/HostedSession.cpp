#include "core/serve/HostedSession.h"

using namespace Qt::StringLiterals;

namespace systole {

HostedSession::HostedSession(std::unique_ptr<SessionConnection> session, const SessionInfo &info,
                             Clock &clock)
    : m_info(info)
    , m_clock(clock)
    , m_lastActivity(clock.now())
    , m_session(std::move(session))
{
    connect(m_session.get(), &SessionConnection::eventEmitted, this, &HostedSession::forward);
    connect(m_session.get(), &SessionConnection::closed, this, [this] {
        detach(m_isClosedByClient ? SessionEnded::Reason::Closed : SessionEnded::Reason::Detached);
        emit closed();
    });
    closeIfIdle();
}

void HostedSession::attach(ClientChannel &client)
{
    detach(m_client == &client ? std::nullopt : std::optional(SessionEnded::Reason::TakenOver));
    m_client = &client;
    m_repeats = {};
    connect(&client, &ClientChannel::drained, this, &HostedSession::sendHeldFrames);
    connect(&client, &ClientChannel::changed, this, [this] { m_lastActivity = m_clock.now(); });
    connect(&client, &ClientChannel::fellBehind, this, [this] { detach(SessionEnded::Reason::Detached); });
    for (const Event &event : m_snapshot.events())
        send(event);
}

void HostedSession::leave()
{
    detach(std::nullopt);
    // The session answers in order, so this reply comes after the events of a prompt that was sent just now.
    whenFinished(m_session->send(request::ListCommands()), this, [this](const auto &) {
        if (!m_client && !m_snapshot.isWorking() && !m_snapshot.waitsForAnswer() && !m_snapshot.hasPrograms())
            close();
    });
}

void HostedSession::handle(qint64 id, Request data)
{
    m_repeats.restoreIn(data);
    if (std::holds_alternative<request::Close>(data))
        m_isClosing = m_isClosedByClient = true;
    const auto conclude = [this, id, data, client = m_client](const Result<ReplyValue> &reply) {
        if (reply)
            m_snapshot.add(data, *reply);
        if (client)
            client->reply(id, toRpcValue(reply));
    };
    // Unlike a future, a direct call keeps the reply in its order among the session's events.
    m_session->sendRequest(data, [this, conclude](const Result<ReplyValue> &reply) {
        QMetaObject::invokeMethod(this, [conclude, reply] { conclude(reply); });
    });
}

void HostedSession::close()
{
    if (std::exchange(m_isClosing, true))
        return;
    detach(SessionEnded::Reason::Detached);
    m_session->send(request::Close{u"other"_s});
}

void HostedSession::forward(const Event &event)
{
    m_lastActivity = m_clock.now();
    m_snapshot.add(event);
    if (!m_client)
        return;
    // A terminal can write far more than a link can carry, and Ctrl+C must not wait behind all of that.
    if (const auto *updated = event.as<TerminalUpdated>()) {
        m_heldFrames[updated->id].append(updated->frame);
        if (!m_client->isCongested())
            sendHeldFrames();
        return;
    }
    if (event.as<TerminalEnded>())
        sendHeldFrames();
    send(event);
}

void HostedSession::send(Event event)
{
    m_repeats.omitFrom(event);
    if (m_client)
        m_client->send(SessionEvent{m_info.id, event});
}

void HostedSession::sendHeldFrames()
{
    const QHash<QString, TerminalFrame> frames = std::exchange(m_heldFrames, {});
    for (const auto &[id, frame] : frames.asKeyValueRange())
        send({m_clock.now(), TerminalUpdated{id, frame}});
}

void HostedSession::detach(std::optional<SessionEnded::Reason> reason)
{
    ClientChannel *client = std::exchange(m_client, nullptr);
    if (!client)
        return;
    client->disconnect(this);
    m_heldFrames.clear();
    m_lastActivity = m_clock.now();
    if (reason)
        client->send(SessionEnded{m_info.id, *reason});
}

void HostedSession::closeIfIdle()
{
    if ((m_client && m_client->isConnected()) || (m_snapshot.isWorking() && !m_snapshot.waitsForAnswer()))
        m_lastActivity = m_clock.now();
    const Milliseconds left = m_lastActivity + idleLifetime - m_clock.now();
    if (left.count() > 0)
        m_clock.after(left, this, [this] { closeIfIdle(); });
    else
        close();
}

} // namespace systole
