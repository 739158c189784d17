#pragma once

#include "core/conversation/Message.h"

#include <QJsonArray>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>
#include <chrono>

namespace systole::testing {

/// Encodes a Messages API response as server-sent events. The blocks may be Text, Thinking or ToolCall.
/// Without a `deltaLength`, each block is split into at most 51 deltas.
QByteArray sse(const QList<Block> &blocks, const QString &stopReason = {}, qsizetype deltaLength = 0);

/// A fake model API on loopback that answers from a script. Side jobs and requests for information about the
/// server do not consume the script's answers.
class SseServer : public QObject
{
    Q_OBJECT

public:
    struct Answer {
        QByteArray body;
        int status = 200; ///< The HTTP status. 0 closes the connection without a response.
        QByteArray headers; ///< Extra header lines, each with its line ending.
        qsizetype holdAt = -1; ///< The offset at which the body pauses until release() is called.
    };

    struct Request {
        QByteArray head;
        QByteArray bytes;
        QJsonObject body;
        // The times at which the last byte came, and at which the server went on to answer.
        std::chrono::steady_clock::time_point arrived;
        std::chrono::steady_clock::time_point parsed;

        /// Returns the text of each tool result, in order.
        QStringList results() const;
        QString source() const;
    };

    SseServer();

    QUrl url() const;
    void add(const Answer &answer) { m_script.append(answer); }
    void say(const QList<Block> &blocks) { add({sse(blocks)}); }
    void say(const QString &text) { say({{Text{text}}}); }
    /// Adds a response to the script of the subagent that is started with `prompt`. An empty prompt stands
    /// for any other.
    void sayInSubagent(const QString &prompt, const QList<Block> &blocks, qsizetype holdAt = -1);
    /// Scripts one response for each of `calls`, and then `answer`, for the subagent or teammate with this
    /// prompt.
    void playInSubagent(const QString &prompt, const QList<ToolCall> &calls, const QString &answer);
    void refuse(int status, const QString &message, const QByteArray &headers = {});
    void clearScript() { m_script.clear(); }
    /// Sets the response for `path`, as JSON with single quotes. Other paths return 404.
    void setPage(const QByteArray &path, QByteArray json, int status = 200);
    void release();
    /// Sends the next `count` events of the paused answer.
    void releaseEvents(int count);

    const QList<Request> &requests() const { return m_requests; }
    const QList<Request> &sideRequests() const { return m_sideRequests; }
    const QList<Request> &subagentRequests() const { return m_subagentRequests; }
    const QList<Request> &visits() const { return m_visits; }

    /// The answers to side requests, by query source. A source without an answer gets an error.
    QHash<QString, Answer> sideAnswers;
    QString lastWords; ///< If set, the main conversation gets this answer whenever its script is at its end.
    std::function<Answer(const Request &)> route; ///< If set, this function answers every request.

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
