#include "core/mcp/SseTransport.h"

#include "core/base/Http.h"
#include "core/mcp/HttpTransport.h"

using namespace Qt::StringLiterals;

namespace systole {

SseTransport::SseTransport(const McpEntry &entry, const McpHeaders &headers)
    : m_entry(entry)
    , m_stream(m_network.get(HttpTransport::requestTo(entry.url, entry, headers)))
{
    connect(m_stream, &QNetworkReply::readyRead, this, &SseTransport::readEvents);
    connect(m_stream, &QNetworkReply::finished, this, [this] {
        end(httpStatusOf(*m_stream) == 200
                ? McpError{McpError::Kind::Lost, tr("It has closed its stream of events.")}
                : HttpTransport::errorOf(*m_stream, m_entry, false));
    });
}

SseTransport::~SseTransport()
{
    for (QNetworkReply *reply : m_network.findChildren<QNetworkReply *>())
        reply->disconnect(this);
}

QFuture<bool> SseTransport::send(const Outgoing &message)
{
    const Promise<bool> delivered;
    if (m_endpoint.isEmpty())
        m_waiting.append({message, delivered});
    else
        post(message, delivered);
    return delivered.future();
}

QFuture<bool> SseTransport::close(const McpHeaders &)
{
    abortStream();
    return readyFuture(true);
}

void SseTransport::readEvents()
{
    if (httpStatusOf(*m_stream) != 200)
        return;
    const auto events = m_events.feed(m_stream->readAll());
    if (!events)
        end({McpError::Kind::Lost,
             HttpTransport::tr("It sent a message of more than %1 MiB.").arg(maxMessageBytes >> 20)});
    for (const QByteArray &data : events.value_or(QByteArrayList())) {
        if (m_stream->isFinished() && m_endpoint.isEmpty())
            return;
        if (m_endpoint.isEmpty())
            takeEndpoint(data);
        else if (!data.trimmed().isEmpty())
            emit received(data);
    }
}

void SseTransport::takeEndpoint(const QByteArray &data)
{
    const QUrl endpoint = m_entry.url.resolved(QUrl(QString::fromUtf8(data.trimmed())));
    // The headers may hold a token, which must not go to another server.
    if (!endpoint.matches(m_entry.url,
                          QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                              | QUrl::RemoveFragment)) {
        end({McpError::Kind::Lost, tr("It wants its messages at another server, %1.").arg(endpoint.host())});
        return;
    }
    m_endpoint = endpoint;
    for (const auto &[message, delivered] : std::exchange(m_waiting, {}))
        post(message, delivered);
}

void SseTransport::post(const Outgoing &message, const Promise<bool> &delivered)
{
    QNetworkReply *reply = HttpTransport::postOnce(
        m_network, HttpTransport::requestTo(m_endpoint, m_entry, message.headers), message.json);
    connect(reply, &QNetworkReply::finished, this, [this, reply, delivered, id = message.id] {
        reply->deleteLater();
        delivered.resolve(true);
        if (id && httpStatusOf(*reply) / 100 != 2)
            emit failed(*id, HttpTransport::errorOf(*reply, m_entry, true));
    });
}

void SseTransport::end(const McpError &error)
{
    abortStream();
    // Unlike ended(), this keeps the error's kind, which tells whether the user has to sign in.
    for (const auto &[message, delivered] : std::exchange(m_waiting, {})) {
        delivered.resolve(true);
        if (message.id)
            emit failed(*message.id, error);
    }
    emit ended(error.message);
}

void SseTransport::abortStream()
{
    m_stream->disconnect(this);
    m_stream->abort();
}

} // namespace systole
