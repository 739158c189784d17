#include "core/mcp/HttpTransport.h"

#include "core/base/Http.h"

#include <QJsonDocument>
#include <QNetworkReply>
#include <QRegularExpression>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

/// A request body that cannot be rewound. Qt otherwise resends a request if the connection closes without an
/// answer, and a tool must not run twice.
class BodySentOnce final : public QIODevice
{
public:
    explicit BodySentOnce(const QByteArray &bytes)
        : m_bytes(bytes)
    {
        open(ReadOnly);
    }

    bool isSequential() const override { return true; }
    bool reset() override { return m_sent == 0; }
    qint64 bytesAvailable() const override { return m_bytes.size() - m_sent + QIODevice::bytesAvailable(); }

protected:
    qint64 readData(char *data, qint64 maxSize) override
    {
        const qint64 count = std::min<qint64>(maxSize, m_bytes.size() - m_sent);
        std::copy_n(m_bytes.constData() + m_sent, count, data);
        m_sent += count;
        return m_sent == m_bytes.size() && count == 0 ? -1 : count;
    }

    qint64 writeData(const char *, qint64) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_sent = 0;
};

bool isEventStream(const QNetworkReply &reply)
{
    return httpStatusOf(reply) == 200 && reply.rawHeader("content-type").startsWith("text/event-stream");
}

} // namespace

HttpTransport::HttpTransport(const McpEntry &entry, Clock &clock)
    : m_entry(entry)
    , m_clock(clock)
{
}

HttpTransport::~HttpTransport()
{
    for (const qint64 id : m_streams.keys())
        HttpTransport::drop(id);
}

QNetworkReply *HttpTransport::postOnce(QNetworkAccessManager &network, QNetworkRequest request,
                                       const QByteArray &json)
{
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
    request.setHeader(QNetworkRequest::ContentLengthHeader, json.size());
    request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    auto *body = new BodySentOnce(json);
    QNetworkReply *reply = network.post(request, body);
    body->setParent(reply);
    return reply;
}

QFuture<bool> HttpTransport::send(const Outgoing &message)
{
    QNetworkReply *reply = postOnce(m_network, requestWith(message.headers), message.json);
    if (message.id) {
        m_streams.insert(*message.id, {.headers = message.headers});
        follow(*message.id, reply);
        return readyFuture(true);
    }
    const Promise<bool> delivered;
    connect(reply, &QNetworkReply::metaDataChanged, reply, &QObject::deleteLater);
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    connect(reply, &QObject::destroyed, reply, [delivered] { delivered.resolve(true); });
    return delivered.future();
}

void HttpTransport::drop(qint64 id)
{
    if (QNetworkReply *reply = m_streams.take(id).reply) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
}

void HttpTransport::listen(const McpHeaders &headers)
{
    m_streams.insert(serverStreamId, {.headers = headers});
    reopen(serverStreamId);
}

QFuture<bool> HttpTransport::close(const McpHeaders &headers)
{
    for (const qint64 id : m_streams.keys())
        drop(id);
    if (m_sessionId.isEmpty())
        return readyFuture(true);
    const Promise<bool> closed;
    QNetworkReply *reply = m_network.deleteResource(requestWith(headers));
    connect(reply, &QNetworkReply::finished, reply, [closed] { closed.resolve(true); });
    m_clock.after(2s, reply, [reply] { reply->abort(); });
    return closed.future();
}

QNetworkRequest HttpTransport::requestWith(const McpHeaders &headers) const
{
    QNetworkRequest request = requestTo(m_entry.url, m_entry, headers);
    if (!m_sessionId.isEmpty())
        request.setRawHeader("Mcp-Session-Id", m_sessionId);
    return request;
}

QNetworkRequest HttpTransport::requestTo(const QUrl &url, const McpEntry &entry, const McpHeaders &headers)
{
    QNetworkRequest request = plainRequest(url);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    for (const auto &[name, value] : entry.headers.asKeyValueRange())
        request.setRawHeader(name.simplified().toUtf8(), value.simplified().toUtf8());
    for (const auto &[name, value] : headers.asKeyValueRange())
        // A null value would remove the header.
        request.setRawHeader(name, value.isNull() ? QByteArray("") : value);
    request.setRawHeader("Accept", "application/json, text/event-stream");
    return request;
}

void HttpTransport::follow(qint64 id, QNetworkReply *reply)
{
    m_streams[id].reply = reply;
    m_streams[id].events = {};
    connect(reply, &QNetworkReply::metaDataChanged, this, [this, reply] {
        if (m_sessionId.isEmpty() && httpStatusOf(*reply) == 200)
            m_sessionId = reply->rawHeader("mcp-session-id");
    });
    connect(reply, &QNetworkReply::readyRead, this, [this, id] { readEvents(id); });
    connect(reply, &QNetworkReply::finished, this, [this, id] { conclude(id); });
}

void HttpTransport::reopen(qint64 id)
{
    if (!m_streams.contains(id))
        return;
    QNetworkRequest request = requestWith(m_streams[id].headers);
    if (const QByteArray last = m_streams[id].lastEventId; !last.isEmpty())
        request.setRawHeader("Last-Event-ID", last);
    follow(id, m_network.get(request));
}

void HttpTransport::readEvents(qint64 id)
{
    Stream &stream = m_streams[id];
    const auto events =
        isEventStream(*stream.reply) ? stream.events.feed(stream.reply->readAll()) : QByteArrayList();
    if (!events || stream.reply->bytesAvailable() > maxMessageBytes) {
        giveUp(id,
               {McpError::Kind::Refused,
                tr("It sent a message of more than %1 MiB.").arg(maxMessageBytes >> 20)});
        return;
    }
    stream.lastEventId = stream.events.lastId().value_or(stream.lastEventId);
    stream.retry = std::clamp<Milliseconds>(stream.events.retry().value_or(stream.retry), 100ms, 1min);
    for (const QByteArray &data : *events) {
        if (!data.trimmed().isEmpty())
            emit received(data);
    }
}

void HttpTransport::conclude(qint64 id)
{
    QNetworkReply *reply = std::exchange(m_streams[id].reply, nullptr);
    reply->deleteLater();
    if (isEventStream(*reply) && (id == serverStreamId || !m_streams[id].lastEventId.isEmpty())) {
        m_clock.after(m_streams[id].retry, this, [this, id] { reopen(id); });
        return;
    }
    if (httpStatusOf(*reply) == 200 && !isEventStream(*reply) && id != serverStreamId)
        emit received(reply->readAll());
    if (m_streams.contains(id))
        giveUp(id, errorOf(*reply, m_entry, !m_sessionId.isEmpty()));
}

McpError HttpTransport::errorOf(QNetworkReply &reply, const McpEntry &entry, bool hasSession)
{
    using enum McpError::Kind;
    const int status = httpStatusOf(reply);
    if (const QString challenge = QString::fromUtf8(reply.rawHeader("www-authenticate"));
        status == 401 || (status == 403 && challenge.contains(u"insufficient_scope")))
        return {.kind = NeedsSignIn,
                .message = reply.request().hasRawHeader("Authorization")
                    ? tr("It refused the token.")
                    : tr("It wants a token. Give that as a header, or sign in at an https address."),
                .challenge = challenge,
                .token = QString::fromUtf8(reply.request().rawHeader("Authorization")).section(u' ', 1)};
    const QByteArray body = reply.isOpen() ? reply.readAll() : QByteArray();
    // For an expired session the protocol specifies 404, but many servers send 400.
    static const QRegularExpression noSession(
        u"(no valid|invalid|unknown|missing) (or missing )?session[ -]id|session (id )?(not found|has expired)"_s,
        QRegularExpression::CaseInsensitiveOption);
    if ((status == 404 || (status == 400 && QString::fromUtf8(body).contains(noSession))) && hasSession)
        return {Expired, tr("It has forgotten the session.")};
    if (status == 0)
        return {Lost,
                tr("The connection to %1 failed: %2")
                    .arg(entry.url.host(),
                         reply.error() == QNetworkReply::ContentReSendError
                             ? tr("it closed without an answer")
                             : reply.errorString())};
    if (status < 300)
        return {Refused, tr("It gave no answer to the request.")};
    if (status < 400)
        return {Lost,
                tr("It redirects to %1. Give that address, if you trust it.")
                    .arg(QString::fromUtf8(reply.rawHeader("location")))};
    const QJsonValue error = QJsonDocument::fromJson(body)[u"error"];
    return error[u"message"].isString()
        ? McpError::from(error)
        : McpError{Refused, tr("It answered with HTTP status %1.").arg(status)};
}

void HttpTransport::giveUp(qint64 id, const McpError &error)
{
    drop(id);
    if (id != serverStreamId)
        emit failed(id, error);
}

} // namespace systole
