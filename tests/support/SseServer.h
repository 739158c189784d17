#pragma once

#include "core/conversation/Message.h"

#include <QJsonArray>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>

namespace systole::testing {

/// A response of the Messages API as server-sent events. Blocks are Text, Thinking or ToolCall. Without a
/// `deltaLength`, each comes in at most 51 deltas.
QByteArray sse(const QList<Block> &blocks, const QString &stopReason = {}, qsizetype deltaLength = 0);

/// A model API on loopback that plays a script.
class SseServer : public QObject
{
    Q_OBJECT

public:
    struct Answer {
        QByteArray body;
        int status = 200;
        QByteArray headers; ///< Whole lines.
        qsizetype holdAt = -1; ///< The body stops here until release().
    };

    struct Request {
        QByteArray head;
        QByteArray bytes;
        QJsonObject body;

        /// The text of each tool result, in order.
        QStringList results() const;
    };

    SseServer();

    QUrl url() const;
    void add(const Answer &answer) { m_script.append(answer); }
    void say(const QList<Block> &blocks) { add({sse(blocks)}); }
    void say(const QString &text) { say({{Text{text}}}); }
    void refuse(int status, const QString &message, const QByteArray &headers = {});
    void release();
    /// Sends only so many more events of the answer that is held.
    void releaseEvents(int count);

    const QList<Request> &requests() const { return m_requests; }

private:
    void serve(QTcpSocket *socket);

    QTcpServer m_server;
    QList<Answer> m_script;
    QList<Request> m_requests;
    QPointer<QTcpSocket> m_heldSocket;
    QByteArray m_heldBytes;
};

} // namespace systole::testing
