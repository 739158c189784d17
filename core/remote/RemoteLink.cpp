#include "core/remote/RemoteLink.h"

#include "core/base/NewId.h"
#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/rpc/RpcJson.h"

#include <QTcpSocket>

using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds maxSilence = 4 * heartbeatInterval;
constexpr Milliseconds maxTimeToConnect = 60s;
constexpr std::array<Milliseconds, 8> retryDelays{0ms, 500ms, 1s, 2s, 4s, 8s, 15s, 30s};

/// Returns `wanted` if no program here uses that port, and otherwise a free one.
quint16 freeLocalPort(quint16 wanted)
{
    QTcpSocket probe;
    if (!probe.bind(QHostAddress::Any, wanted, QAbstractSocket::DontShareAddress))
        probe.bind(QHostAddress::Any, 0);
    return probe.localPort();
}

} // namespace

RemoteLink::RemoteLink(const QString &host, const std::function<RemoteSettings()> &settings, Clock &clock)
    : m_host(host)
    , m_settings(settings)
    , m_clock(clock)
    , m_name(newId())
{
    m_decoder.setMaxThreadCount(1);
    m_acknowledging.setSingleShot(true);
    m_acknowledging.setInterval(20ms);
    connect(&m_acknowledging, &QTimer::timeout, this, [this] {
        if (m_status.isConnected())
            m_process->write(encodeMessage(std::nullopt, Acknowledge{m_received}));
    });
}

RemoteLink::~RemoteLink()
{
    m_decoder.clear();
    if (m_status.isConnected())
        m_process->finish();
}

void RemoteLink::connectNow()
{
    if (m_status.state == LinkStatus::State::Offline)
        m_status = {LinkStatus::State::Connecting};
    if (m_process)
        return;
    startAttempt();
    emit statusChanged();
}

void RemoteLink::hangUp()

{
    m_localPorts.clear();

    handleFailure({tr("There is no connection to %1.").arg(m_host), true});
}

void RemoteLink::send(const ClientMessage::Content &request, const ReplyHandler &onReply)
{
    const auto *toSession = std::get_if<SessionRequest>(&request);

    const bool isOfSession = toSession != nullptr;

    const bool isUsersWord = isOfSession
        && (std::holds_alternative<request::Submit>(toSession->request)
            || std::holds_alternative<request::Decide>(toSession->request));
    if (!isOfSession && !m_process) {
        onReply(fail(ErrorKind::Unavailable, tr("There is no connection to %1.").arg(m_host)));
        return;
    }
    const qint64 id = ++m_lastId;
    const Pending &pending = m_pending[id] = {encodeMessage(id, request), onReply, isOfSession,
                                              m_status.isConnected(), isUsersWord};
    if (pending.wasWritten)
        m_process->write(pending.line);
}

bool RemoteLink::hasUndeliveredRequests() const
{
    return std::ranges::any_of(m_pending, [this](const auto &entry) {
        const auto &[id, pending] = entry;
        return m_status.isConnected() ? pending.isUsersWord && id > m_lastIdWhenHeard : pending.isOfSession;
    });
}

QFuture<Result<int>> RemoteLink::forwardPort(int port)
{
    if (!m_status.isConnected() || !std::in_range<quint16>(port))
        return readyFuture<Result<int>>(
            fail(ErrorKind::Unavailable, tr("There is no connection to %1.").arg(m_host)));
    if (m_localPorts.contains(port))
        return readyFuture<Result<int>>(m_localPorts[port]);
    const quint16 local = freeLocalPort(port);
    return mapFuture(m_process->forwardPort(local, port), this, [=, this](const Result<void> &forwarded) {
        return forwarded ? Result<int>(m_localPorts[port] = local) : fail(forwarded);
    });
}

void RemoteLink::startAttempt()
{
    ++m_attempt;
    m_reader = {};
    m_process = makeChild<LinkProcess>(this, m_host, m_settings());
    connect(m_process.get(), &LinkProcess::received, this, &RemoteLink::decode);
    connect(m_process.get(), &LinkProcess::asked, this, &RemoteLink::asked);
    connect(m_process.get(), &LinkProcess::ended, this, [this](const LinkProcess::Failure &failure) {
        afterDecoding([this, failure] { return [this, failure] { handleFailure(failure); }; });
    });
    m_process->start();
    m_process->write(encodeMessage(0, Initialize{protocolVersion, m_name, m_received}));
    m_lastHeard = m_clock.now();
    watchSilence();
}

/// A dead network ends no process, so only the missing heartbeats show it.
void RemoteLink::watchSilence()
{
    m_clock.after(heartbeatInterval, this, [this, attempt = m_attempt] {
        if (attempt != m_attempt)
            return;
        if (m_process->waitsForUser())
            m_lastHeard = m_clock.now();
        if (m_clock.now() - m_lastHeard < (m_status.isConnected() ? maxSilence : maxTimeToConnect))
            watchSilence();
        else
            handleFailure({tr("%1 does not answer.").arg(m_host)});
    });
}

void RemoteLink::decode(const QByteArray &bytes)
{
    m_lastHeard = m_clock.now();
    m_lastIdWhenHeard = m_lastId;
    const auto lines = m_reader.feed(bytes);
    if (!lines) {
        handleFailure({lines.error().message, true});
        return;
    }
    for (const QByteArray &line : *lines)
        afterDecoding(
            [this, line] { return [this, message = decodeEngineMessage(line)] { handle(message); }; });
}

/// Runs `work` on the decoder's thread, and then the function that it returns on this object's.
void RemoteLink::afterDecoding(const std::function<std::function<void()>()> &work)
{
    m_decoder.start([this, work, attempt = m_attempt] {
        QMetaObject::invokeMethod(this, [this, attempt, then = work()] {
            if (attempt == m_attempt)
                then();
        });
    });
}

void RemoteLink::handle(const Result<EngineMessage> &message)
{
    if (!m_status.isConnected()) { // Until the engine answers, a login script may print anything.
        if (const auto *reply = message ? std::get_if<RpcReply>(&message->content) : nullptr)
            handleGreeting(reply->value);
        return;
    }
    if (!message) {
        handleFailure({message.error().message, true});
        return;
    }
    // Only a connection that lasts ends the backoff.
    if (std::holds_alternative<Heartbeat>(message->content))
        m_failures = 0;
    if (message->sequence <= m_received)
        return;
    m_received = message->sequence;
    if (!m_acknowledging.isActive())
        m_acknowledging.start();
    std::visit(Overloaded{[](const Heartbeat &) {},
                          [this](const RpcReply &reply) {
                              if (const auto answered = m_pending.extract(reply.id.value_or(0)))
                                  answered.mapped().onReply(reply.value);
                          },
                          [this](const SessionEvent &event) { emit eventReceived(event); },
                          [this](const SessionEnded &ending) { emit sessionEnded(ending); }},
               message->content);
}

void RemoteLink::handleGreeting(const Result<RpcValue> &reply)
{
    const auto engine = replyAs<EngineInfo>(reply);
    if (!engine || engine->protocol != protocolVersion) {
        const QString mismatch =
            tr("%1 runs Systole %2, and this window is Systole %3. They speak different protocols. Install "
               "the same version on both, and then run “systole serve --stop” there.");
        handleFailure(
            {engine ? mismatch.arg(m_host, engine->version.left(40), version()) : engine.error().message,
             true});
        return;
    }
    m_process->noteConnected();
    if (!engine->isResumed) {
        m_received = 0;
        emit engineReplaced();
        failPending(tr("The engine on %1 has ended before it answered.").arg(m_host),
                    [](const Pending &pending) { return pending.wasWritten || pending.isOfSession; });
    }
    for (auto &[id, pending] : m_pending) {
        pending.wasWritten = true;
        if (id > engine->lastRequest)
            m_process->write(pending.line);
    }
    for (const auto &[remote, local] : m_localPorts.asKeyValueRange())
        m_process->forwardPort(local, remote);
    m_status = {LinkStatus::State::Connected};

    emit statusChanged();
}

void RemoteLink::handleFailure(const LinkProcess::Failure &failure)
{
    const bool retries = !failure.needsUser && (m_isNeeded || (m_status.isConnected() && !m_pending.empty()));
    ++m_attempt;
    m_process.reset();
    m_status = {retries ? LinkStatus::State::Reconnecting : LinkStatus::State::Offline, failure.text};
    const bool mayResume = retries || m_isNeeded;
    failPending(failure.text, [mayResume](const Pending &pending) {
        return !mayResume || (!pending.isOfSession && !pending.wasWritten);
    });
    if (retries) {
        m_clock.after(retryDelays.at(std::min<size_t>(m_failures++, retryDelays.size() - 1)), this,
                      [this, attempt = m_attempt] {
                          if (attempt == m_attempt)
                              startAttempt();
                      });
    }
    emit statusChanged();
}

void RemoteLink::failPending(const QString &reason, const std::function<bool(const Pending &)> &isAffected)
{
    QList<ReplyHandler> handlers;
    std::erase_if(m_pending, [&](const auto &entry) {
        if (isAffected(entry.second))
            handlers.append(entry.second.onReply);
        return isAffected(entry.second);
    });
    for (const ReplyHandler &onReply : std::as_const(handlers))
        onReply(fail(ErrorKind::Unavailable, reason));
}

} // namespace systole
