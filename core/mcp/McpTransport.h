#pragma once

#include "core/base/Async.h"

#include <QJsonValue>
#include <QMap>

namespace systole {

struct McpError {
    enum class Kind {
        Refused, ///< By an error of JSON-RPC or of HTTP.
        NeedsSignIn,
        Expired, ///< The server has forgotten the session, and did not carry the request out.
        Lost,
        TimedOut,
        Cancelled
    };

    Kind kind = Kind::Lost;
    QString message;
    int code = 0; ///< Of JSON-RPC.
    QJsonValue data;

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
        std::optional<qint64> id; ///< Of a request.
        McpHeaders headers;
    };

    virtual bool isHttp() const = 0;

    /// Finishes once a later message cannot overtake it.
    virtual QFuture<bool> send(const Outgoing &message) = 0;
    /// No more is expected for that request.
    virtual void drop(qint64) {}
    /// Opens the way for what the server sends unasked.
    virtual void listen(const McpHeaders &) {}
    /// Takes leave, within three seconds. The destructor does without.
    virtual QFuture<bool> close(const McpHeaders &headers) = 0;

signals:
    void received(const QByteArray &json);
    void failed(qint64 id, const systole::McpError &error);
    void logged(const QString &text);
    void ended(const QString &reason);
};

} // namespace systole
