#pragma once

#include "core/base/Async.h"

#include <QJsonValue>
#include <QMap>

namespace systole {

struct McpError {
    enum class Kind {
        Refused, ///< The server answered with a JSON-RPC or HTTP error.
        NeedsSignIn,
        Expired, ///< The server has forgotten the session, and did not carry the request out.
        Lost, ///< The server could not be started or reached, or the connection has ended.
        TimedOut,
        Cancelled
    };

    Kind kind = Kind::Lost;
    QString message;
    int code = 0; ///< The JSON-RPC error code.
    QJsonValue data;
    QString challenge; ///< The WWW-Authenticate header, for NeedsSignIn.
    QString token; ///< The OAuth token that the request carried, if any.

    static McpError from(const QJsonValue &error)
    {
        return {Kind::Refused, error[u"message"].toString().left(2000), error[u"code"].toInt(),
                error[u"data"]};
    }
};

using McpHeaders = QMap<QByteArray, QByteArray>;

/// Carries JSON-RPC messages to one server and back.
class McpTransport : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype maxMessageBytes = 16 << 20;

    struct Outgoing {
        QByteArray json;
        std::optional<qint64> id; ///< Set if the message is a request.
        McpHeaders headers;
    };

    virtual bool isHttp() const = 0;

    /// Sends `message`. The future finishes once a later message cannot overtake this message.
    /// Callers should ignore its value, since failed() and ended() report failures.
    virtual QFuture<bool> send(const Outgoing &message) = 0;
    /// Stops waiting for messages that belong to the request with the given id.
    virtual void drop(qint64) {}
    /// Starts receiving the messages that the server sends on its own initiative.
    virtual void listen(const McpHeaders &) {}
    /// Closes the connection gracefully, within three seconds. The destructor closes it abruptly.
    /// The future's value has no meaning.
    virtual QFuture<bool> close(const McpHeaders &headers) = 0;

signals:
    void received(const QByteArray &json);
    /// Reports that the request `id` will get no response.
    void failed(qint64 id, const systole::McpError &error);
    void logged(const QString &text);
    /// Reports that the server's process or its only stream has ended, or could not start.
    void ended(const QString &reason);
};

} // namespace systole
