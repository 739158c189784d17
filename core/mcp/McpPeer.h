#pragma once

#include "core/base/Clock.h"
#include "core/base/JsonParts.h"
#include "core/mcp/McpTransport.h"

#include <QHash>
#include <QJsonObject>

#include <expected>

namespace systole {

/// Returns a member of the JSON `object` as it was written, or an empty array if there is none.
QByteArray rawMemberOf(const QByteArray &object, QByteArrayView name);

struct McpResponse {
    QJsonObject value;
    QByteArray message; ///< The message as the server wrote it.

    /// Returns a member of `value` as it was written, since parsing sorts keys and rounds very large numbers.
    QByteArray rawMember(QByteArrayView name) const
    {
        return rawMemberOf(rawMemberOf(message, "result"), name);
    }
};

using McpAnswer = std::expected<McpResponse, McpError>;

/// Encodes `text` as the value of an MCP HTTP header, using Base64 where necessary.
QByteArray mcpHeaderValue(const QString &text);

/// Exchanges JSON-RPC messages with one server, in protocol versions with or without a handshake. If the
/// server is lost or the peer is destroyed, each open request finishes with an error.
class McpPeer : public QObject
{
    Q_OBJECT

public:
    /// The protocol version that has no handshake: each request carries the version and the client's details.
    static inline const QString statelessVersion = QStringLiteral("2026-07-28");

    struct Options {
        std::optional<Milliseconds> timeout; ///< Without it, the request waits until it is stopped.
        std::stop_token stop;
        McpHeaders headers;
    };

    /// Puts a server's question to the user, and returns the result for the server. `params` is as the server
    /// wrote it. The question is withdrawn when `stop` is requested.
    using Elicit = std::function<QFuture<QJsonObject>(const QByteArray &params, const std::stop_token &stop)>;

    /// Without `elicit`, the server is told that nobody can be asked.
    McpPeer(std::unique_ptr<McpTransport> transport, Clock &clock, Elicit elicit = {});
    ~McpPeer() override;

    static QJsonObject clientInfo();
    QJsonObject capabilities() const;
    /// Sets the OAuth token for later requests. It is also hidden wherever the server repeats it.
    void setToken(const QString &token);
    McpHeaders commonHeaders() const;

    bool isHttp() const { return m_transport->isHttp(); }
    bool isStateless() const { return m_version == statelessVersion; }
    const QString &version() const { return m_version; }
    /// Sets the protocol version. The version is empty while it is being negotiated.
    void setVersion(const QString &version) { m_version = version; }

    QFuture<McpAnswer> request(const QString &method, const QJsonObject &params, const Options &options = {});
    /// Sends a notification. The future finishes once no later message can overtake it; its value has no
    /// meaning.
    QFuture<bool> notify(const QString &method, const QJsonObject &params = {});
    /// Opens the stream on which an HTTP server sends messages of its own accord. It does nothing over stdio.
    void listen() { m_transport->listen(commonHeaders()); }
    /// Fails the open requests, and ends the connection. The future finishes within three seconds.
    QFuture<bool> close();

signals:
    void notified(const QString &method, const QJsonObject &params);
    /// Carries the server's standard error, and any output that is not a JSON-RPC message.
    void logged(const QString &text);
    /// Reports that the transport has ended, as when the server's process exits.
    void ended(const QString &reason);

private:
    struct Pending;

    QByteArray withoutTokens(QByteArray bytes) const;
    QFuture<QJsonObject> answerTo(const QString &method, const QByteArray &params);
    void withdrawQuestions();
    void send(const std::shared_ptr<Pending> &pending);
    void receive(const QByteArray &bytes);
    void skipNonJson(const QString &text);
    void settle(qint64 id, const McpAnswer &answer);
    void supplyInput(const std::shared_ptr<Pending> &pending, const McpResponse &response);
    void answerNext(const std::shared_ptr<Pending> &pending, QList<JsonPart> wanted,
                    const QJsonObject &responses);
    void abandon(qint64 id, const McpError &reason);
    void failAll(const QString &reason);

    std::unique_ptr<McpTransport> m_transport;
    Clock &m_clock;
    Elicit m_elicit;
    std::stop_source m_questions;
    QByteArrayList m_tokens; ///< Each token that the server has been sent. The last is the current one.
    QString m_version;
    qint64 m_lastId = 0;
    QHash<qint64, std::shared_ptr<Pending>> m_pending;
    std::optional<QString> m_end;
};

} // namespace systole
