#include "core/serve/ClientChannel.h"

#include "core/base/Resources.h"
#include "core/rpc/RpcJson.h"

using namespace std::chrono_literals;

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 congestedBytes = 256 << 10;
constexpr qint64 maxKeptBytes = 64 << 20;
/// A single large history must get the time to cross a slow link.
constexpr Milliseconds minKeptTime = 10min;

} // namespace

ClientChannel::ClientChannel(const QString &name, Clock &clock)
    : m_name(name)
    , m_clock(clock)
{
}

void ClientChannel::connectTo(ClientSocket *socket, std::optional<qint64> id, const Initialize &greeting)
{
    if (m_socket) {
        m_socket->disconnect(this);
        m_socket->abort();
    }
    m_socket = socket;
    connect(socket, &ClientSocket::received, this, &ClientChannel::handle);
    connect(socket, &ClientSocket::closed, this, [this] {
        m_socket = nullptr;
        emit changed();
    });
    connect(socket, &ClientSocket::written, this, [this, socket] {
        if (m_name.isEmpty() && socket->hasWrittenAll())
            acknowledge(m_lastSequence);
    });

    const bool isResumed = std::exchange(m_hasConnected, true);
    socket->write(
        encodeMessage({0, RpcReply{id, EngineInfo{protocolVersion, version(), isResumed, m_lastRequest}}}));
    for (const Sent &sent : std::as_const(m_unacknowledged)) {
        if (sent.sequence > greeting.received)
            socket->write(sent.line);
    }
    acknowledge(greeting.received);
    emit changed();
}

bool ClientChannel::isCongested() const
{
    return !m_socket || m_unacknowledgedBytes > congestedBytes;
}

void ClientChannel::send(const EngineMessage::Content &content)
{
    const QByteArray line = encodeMessage({++m_lastSequence, content});
    m_unacknowledged.append(
        {m_lastSequence, m_clock.now(), line, std::holds_alternative<SessionEvent>(content)});
    m_unacknowledgedBytes += line.size();
    if (m_socket)
        m_socket->write(line);
    if (m_unacknowledged.last().isEvent)
        dropEventsIfBehind();
}

void ClientChannel::reply(qint64 id, const Result<RpcValue> &value)
{
    send(RpcReply{id, value});
    if (--m_openRequests == 0)
        emit changed();
}

void ClientChannel::handle(const ClientMessage &message)
{
    if (const auto *receipt = message.content ? std::get_if<Acknowledge>(&*message.content) : nullptr) {
        acknowledge(receipt->received);
        return;
    }
    if (message.id.value_or(0) <= m_lastRequest) {
        const Error stale{ErrorKind::InvalidInput,
                          u"A request needs an id that is greater than the one before."_s};
        send(RpcReply{std::nullopt, std::unexpected(message.content ? stale : message.content.error())});
        return;
    }
    m_lastRequest = *message.id;
    ++m_openRequests;
    if (!message.content)
        reply(*message.id, fail(message.content));
    else if (const auto *toHost = std::get_if<HostRequest>(&*message.content))
        emit hostRequested(*message.id, *toHost);
    else if (const auto *toSession = std::get_if<SessionRequest>(&*message.content))
        emit sessionRequested(*message.id, *toSession);
    else
        reply(*message.id, fail(ErrorKind::InvalidInput, u"The connection is initialized already."_s));
}

void ClientChannel::acknowledge(qint64 sequence)
{
    while (!m_unacknowledged.isEmpty() && m_unacknowledged.constFirst().sequence <= sequence)
        m_unacknowledgedBytes -= m_unacknowledged.takeFirst().line.size();
    if (!isCongested())
        emit drained();
}

/// The replies stay, so that the client still learns which of its requests have taken effect.
void ClientChannel::dropEventsIfBehind()
{
    if (m_unacknowledgedBytes <= maxKeptBytes
        || m_clock.now() - m_unacknowledged.constFirst().time < minKeptTime)
        return;
    m_unacknowledged.removeIf([](const Sent &sent) { return sent.isEvent; });
    m_unacknowledgedBytes = 0;
    for (const Sent &sent : std::as_const(m_unacknowledged))
        m_unacknowledgedBytes += sent.line.size();
    if (m_socket)
        m_socket->abort();
    emit fellBehind();
}

} // namespace systole
