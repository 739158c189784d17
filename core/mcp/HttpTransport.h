#pragma once

#include "core/mcp/McpEntry.h"
#include "core/mcp/McpTransport.h"
#include "core/model/SseParser.h"

#include <QHash>
#include <QNetworkAccessManager>

namespace systole {

/// Talks to an MCP server over Streamable HTTP. Each message is a POST, which the server answers with JSON or
/// with a stream of events.
class HttpTransport final : public McpTransport
{
    Q_OBJECT

public:
    HttpTransport(const McpEntry &entry, Clock &clock);
    ~HttpTransport() override;

    bool isHttp() const override { return true; }
    QFuture<bool> send(const Outgoing &message) override;
    void drop(qint64 id) override;
    void listen(const McpHeaders &headers) override;
    QFuture<bool> close(const McpHeaders &headers) override;

    // SseTransport needs these too.
    static QNetworkRequest requestTo(const QUrl &url, const McpEntry &entry, const McpHeaders &headers);
    /// Posts `json`, and never sends it a second time.
    static QNetworkReply *postOnce(QNetworkAccessManager &network, QNetworkRequest request,
                                   const QByteArray &json);
    static McpError errorOf(QNetworkReply &reply, const McpEntry &entry, bool hasSession);

private:
    /// The messages that the server sends for one request or, under `serverStreamId`, on its own initiative.
    /// A stream may span several HTTP replies.
    struct Stream {
        QNetworkReply *reply = nullptr;
        McpHeaders headers;
        SseParser events;
        QByteArray lastEventId;
        Milliseconds retry = std::chrono::seconds(1);
    };

    static constexpr qint64 serverStreamId = -1;

    QNetworkRequest requestWith(const McpHeaders &headers) const;
    void follow(qint64 id, QNetworkReply *reply);
    void reopen(qint64 id);
    void readEvents(qint64 id);
    void conclude(qint64 id);

    void giveUp(qint64 id, const McpError &error);

    McpEntry m_entry;
    Clock &m_clock;
    QNetworkAccessManager m_network;
    QByteArray m_sessionId;
    QHash<qint64, Stream> m_streams;
};

} // namespace systole
