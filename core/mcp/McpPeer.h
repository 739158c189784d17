#pragma once

#include "core/base/Clock.h"
#include "core/mcp/McpTransport.h"

#include <QHash>
#include <QJsonObject>

#include <expected>

namespace systole {

struct McpResult {
    QJsonObject value;
    QByteArray message; ///< The whole message as received, because a schema's keys must keep their order.
};

using McpAnswer = std::expected<McpResult, McpError>;

/// Encodes `text` as the value of an MCP HTTP header, using Base64 where necessary.
QByteArray mcpHeaderValue(const QString &text);

/// Exchanges JSON-RPC messages with one server, in protocol versions with or without a handshake. Every
/// request finishes with a result or an error, whatever happens.
class McpPeer : public QObject
{
    Q_OBJECT

public:
    /// The first protocol version without a handshake.
    static inline const QString modernVersion = QStringLiteral("2026-07-28");

    struct Options {
        std::optional<Milliseconds> timeout;
        std::stop_token stop;
        McpHeaders headers;
    };

    McpPeer(std::unique_ptr<McpTransport> transport, Clock &clock);
    ~McpPeer() override;

    static QJsonObject clientInfo();

    bool isHttp() const { return m_transport->isHttp(); }
    bool isModern() const { return m_version == modernVersion; }
    const QString &version() const { return m_version; }
    /// Sets the protocol version. The version is empty while it is being negotiated.
    void setVersion(const QString &version) { m_version = version; }

    QFuture<McpAnswer> request(const QString &method, const QJsonObject &params, const Options &options = {});
    QFuture<bool> notify(const QString &method, const QJsonObject &params = {});
    void listen() { m_transport->listen(commonHeaders()); }
    QFuture<bool> close();

signals:
    void notified(const QString &method, const QJsonObject &params);
    void logged(const QString &text);
    void ended(const QString &reason);

private:
    struct Pending;

    McpHeaders commonHeaders() const;
    void send(const std::shared_ptr<Pending> &pending);
    void receive(const QByteArray &bytes);
    void skipNonJson(const QString &text);
    void settle(qint64 id, const McpAnswer &answer);
    void supplyInput(const std::shared_ptr<Pending> &pending, const QJsonObject &result);
    void abandon(qint64 id, const McpError &reason);
    void failAll(const QString &reason);

    std::unique_ptr<McpTransport> m_transport;
    Clock &m_clock;
    QString m_version;
    qint64 m_lastId = 0;
    QHash<qint64, std::shared_ptr<Pending>> m_pending;
    std::optional<QString> m_end;
};

} // namespace systole
