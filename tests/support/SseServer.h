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

/// A model API on loopback that plays a script. Side jobs and questions about the server take no step of it.
class SseServer : public QObject
{
    Q_OBJECT

public:
    struct Answer {
        QByteArray body;
        int status = 200; ///< 0 hangs up without a word.
        QByteArray headers; ///< Whole lines.
        qsizetype holdAt = -1; ///< The body stops here until release().
    };

    struct Request {
        QByteArray head;
        QByteArray bytes;
        QJsonObject body;

        /// The text of each tool result, in order.
        QStringList results() const;
        QString source() const;
    };

    SseServer();

    QUrl url() const;
    void add(const Answer &answer) { m_script.append(answer); }
    void say(const QList<Block> &blocks) { add({sse(blocks)}); }
    void say(const QString &text) { say({{Text{text}}}); }
    /// The script of the subagent whose prompt that is.
    void sayIn(const QString &prompt, const QList<Block> &blocks, qsizetype holdAt = -1);
    void refuse(int status, const QString &message, const QByteArray &headers = {});
    void clearScript() { m_script.clear(); }
    /// What it answers at that path, as JSON with single quotes. Any other page is not found.
    void setPage(const QByteArray &path, QByteArray json, int status = 200);
    void release();
    /// Sends only so many more events of the answer that is held.
    void releaseEvents(int count);

    const QList<Request> &requests() const { return m_requests; }
    const QList<Request> &sideRequests() const { return m_sideRequests; }
    const QList<Request> &subagentRequests() const { return m_subagentRequests; }
    const QList<Request> &visits() const { return m_visits; }

    QHash<QString, Answer> sideAnswers; ///< By source. Any other fails.
    std::function<Answer(const Request &)> route; ///< If set, it answers everything.

private:
    void serve(QTcpSocket *socket);
    Answer answerTo(const Request &request);

    QTcpServer m_server;
    QList<Answer> m_script;
    QHash<QByteArray, Answer> m_pages;
    QList<Request> m_requests;
    QList<Request> m_sideRequests;
    QHash<QString, QList<Answer>> m_subagentScripts;
    QList<Request> m_subagentRequests;
    QList<Request> m_visits;
    QPointer<QTcpSocket> m_heldSocket;
    QByteArray m_heldBytes;
};

} // namespace systole::testing
