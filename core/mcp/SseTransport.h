#pragma once

#include "core/mcp/McpEntry.h"
#include "core/mcp/McpTransport.h"
#include "core/model/SseParser.h"

#include <QNetworkAccessManager>

namespace systole {

/// Talks to an MCP server over HTTP with SSE, the transport of 2024. All the server's messages come in one
/// stream, whose first event names the address to which the client posts its own.
class SseTransport final : public McpTransport
{
    Q_OBJECT

public:
    /// `headers` go with the request for the stream.
    SseTransport(const McpEntry &entry, const McpHeaders &headers);
    ~SseTransport() override;

    bool isHttp() const override { return true; }
    QFuture<bool> send(const Outgoing &message) override;
    QFuture<bool> close(const McpHeaders &headers) override;

private:
    void readEvents();
    void takeEndpoint(const QByteArray &data);
    void post(const Outgoing &message, const Promise<bool> &delivered);
    void end(const McpError &error);
    void abortStream();

    McpEntry m_entry;
    QNetworkAccessManager m_network;
    QNetworkReply *m_stream; ///< Owned by `m_network`.
    SseParser m_events;
    QUrl m_endpoint;
    QList<std::pair<Outgoing, Promise<bool>>> m_waiting; ///< The messages that wait for the endpoint.
};

} // namespace systole
