#include "tests/support/SseServer.h"

#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

constexpr qsizetype pieceLength = 7;

QByteArray compact(const QJsonObject &object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QJsonObject typed(const QString &type, QJsonObject fields = {})
{
    fields.insert(u"type", type);
    return fields;
}

QByteArray frame(const QString &type, const QJsonObject &fields = {})
{
    return "event: " + type.toUtf8() + "\ndata: " + compact(typed(type, fields)) + "\n\n";
}

QByteArray blockFrames(int index, const Block &block, qsizetype deltaLength)
{
    QByteArray frames;
    const auto start = [&](const QJsonObject &content) {
        frames += frame(u"content_block_start"_s, {{u"index"_s, index}, {u"content_block"_s, content}});
    };
    const auto deltas = [&](const QString &type, const QString &field, const QString &text) {
        const qsizetype step = deltaLength > 0 ? deltaLength : std::max(pieceLength, text.size() / 50);
        for (qsizetype at = 0; at < text.size(); at += step)
            frames += frame(u"content_block_delta"_s,
                            {{u"index"_s, index}, {u"delta"_s, typed(type, {{field, text.mid(at, step)}})}});
    };
    if (const auto *call = block.as<ToolCall>()) {
        start(typed(u"tool_use"_s,
                    {{u"id"_s, call->id}, {u"name"_s, call->name}, {u"input"_s, QJsonObject()}}));
        deltas(u"input_json_delta"_s, u"partial_json"_s, QString::fromUtf8(compact(call->input)));
    } else if (const auto *thinking = block.as<Thinking>()) {
        start(typed(u"thinking"_s, {{u"thinking"_s, QString()}, {u"signature"_s, QString()}}));
        deltas(u"thinking_delta"_s, u"thinking"_s, thinking->text);
        deltas(u"signature_delta"_s, u"signature"_s, u"sealed"_s);
    } else {
        start(typed(u"text"_s, {{u"text"_s, QString()}}));
        deltas(u"text_delta"_s, u"text"_s, block.as<Text>()->text);
    }
    return frames + frame(u"content_block_stop"_s, {{u"index"_s, index}});
}

} // namespace

QByteArray sse(const QList<Block> &blocks, const QString &stopReason, qsizetype deltaLength)
{
    const QJsonObject usage{
        {u"input_tokens"_s, 1000}, {u"cache_read_input_tokens"_s, 3000}, {u"output_tokens"_s, 1}};
    QByteArray frames =
        frame(u"message_start"_s, {{u"message"_s, QJsonObject{{u"usage"_s, usage}}}}) + frame(u"ping"_s);
    for (int index = 0; index < blocks.size(); ++index)
        frames += blockFrames(index, blocks[index], deltaLength);
    const QString usual = std::ranges::any_of(blocks, &Block::as<ToolCall>) ? u"tool_use"_s : u"end_turn"_s;
    return frames
        + frame(u"message_delta"_s,
                {{u"delta"_s, QJsonObject{{u"stop_reason"_s, stopReason.isEmpty() ? usual : stopReason}}},
                 {u"usage"_s, QJsonObject{{u"output_tokens"_s, 1000}}}})
        + frame(u"message_stop"_s);
}

QStringList SseServer::Request::results() const
{
    QStringList texts;
    for (const QJsonValue message : body[u"messages"].toArray()) {
        for (const QJsonValue block : message[u"content"].toArray()) {
            if (block[u"type"].toString() == u"tool_result")
                texts.append(block[u"content"].toString());
        }
    }
    return texts;
}

QString SseServer::Request::source() const
{
    static const QRegularExpression header(uR"(\nx-query-source: (\w+))"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return header.match(QString::fromLatin1(head)).captured(1);
}

SseServer::SseServer()
{
    if (!m_server.listen(QHostAddress::LocalHost))
        qFatal("Cannot listen on loopback");
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { serve(socket); });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

QUrl SseServer::url() const
{
    return QUrl(u"http://127.0.0.1:%1"_s.arg(m_server.serverPort()));
}

void SseServer::sayInSubagent(const QString &prompt, const QList<Block> &blocks, qsizetype holdAt)
{
    m_subagentScripts[prompt].append({.body = sse(blocks), .holdAt = holdAt});
}

void SseServer::playInSubagent(const QString &prompt, const QList<ToolCall> &calls, const QString &answer)
{
    for (const ToolCall &each : calls)
        sayInSubagent(prompt, {{each}});
    sayInSubagent(prompt, {{Text{answer}}});
}

void SseServer::refuse(int status, const QString &message, const QByteArray &headers)
{
    add({compact(typed(u"error"_s, {{u"error"_s, QJsonObject{{u"message"_s, message}}}})), status, headers});
}

void SseServer::setPage(const QByteArray &path, QByteArray json, int status)
{
    m_pages.insert(path, {json.replace('\'', '"'), status});
}

void SseServer::release()
{
    m_heldSocket->write(m_heldBytes);
    m_heldSocket->disconnectFromHost();
}

void SseServer::releaseEvents(int count)
{
    qsizetype end = 0;
    for (; count > 0 && end < m_heldBytes.size(); --count)
        end = m_heldBytes.indexOf("\n\n", end) + 2;
    if (end > 0)
        m_heldSocket->write(m_heldBytes.first(end));
    m_heldBytes.remove(0, end);
}

SseServer::Answer SseServer::answerTo(const Request &request)
{
    if (route)
        return route(request);
    const QString source = request.source();
    if (source == u"subagent") {
        m_subagentRequests.append(request);
        const QString prompt = request.body[u"messages"][0][u"content"][0][u"text"].toString();
        QList<Answer> &script = m_subagentScripts[m_subagentScripts.contains(prompt) ? prompt : QString()];
        return script.isEmpty() ? Answer{"No answer is scripted", 400} : script.takeFirst();
    }
    if (source.isEmpty()) {
        m_visits.append(request);
        return m_pages.value(request.head.split(' ').value(1).split('?').first(), {"Not found", 404});
    }
    if (source == u"summary" || source == u"title" || source == u"suggestion" || source == u"search"
        || source == u"classifier" || source == u"skill"
        || (source == u"memory" && !request.body.contains(u"tools"))) {
        m_sideRequests.append(request);
        return sideAnswers.value(source, {"No answer is scripted", 400});
    }
    m_requests.append(request);
    if (m_script.isEmpty() && !lastWords.isEmpty())
        say(lastWords);
    if (m_script.isEmpty())
        refuse(400, u"the script is at its end"_s);
    return m_script.takeFirst();
}

void SseServer::serve(QTcpSocket *socket)
{
    static const QRegularExpression lengthHeader(u"content-length: (\\d+)"_s,
                                                 QRegularExpression::CaseInsensitiveOption);
    const QByteArray received = socket->peek(socket->bytesAvailable());
    const qsizetype headEnd = received.indexOf("\r\n\r\n");
    const QByteArray head = received.left(headEnd);
    if (headEnd < 0
        || received.size() < headEnd + 4 + lengthHeader.match(QString::fromLatin1(head)).captured(1).toInt())
        return;
    const auto arrived = std::chrono::steady_clock::now();
    const QByteArray body = socket->readAll().sliced(headEnd + 4);
    const Answer answer = answerTo(
        {head, body, QJsonDocument::fromJson(body).object(), arrived, std::chrono::steady_clock::now()});
    if (answer.status == 0) {
        socket->disconnectFromHost();
        return;
    }
    // Qt may resend a request if the response has no length and the connection closes immediately.
    const bool needsLength = answer.holdAt < 0 && !answer.headers.toLower().contains("content-length");
    const QByteArray length =
        needsLength ? "Content-Length: " + QByteArray::number(answer.body.size()) + "\r\n" : QByteArray();
    socket->write("HTTP/1.1 " + QByteArray::number(answer.status) + " Scripted\r\nConnection: close\r\n"
                  + length + answer.headers + "\r\n");
    if (answer.holdAt < 0) {
        socket->write(answer.body);
        socket->disconnectFromHost();
    } else {
        socket->write(answer.body.first(answer.holdAt));
        m_heldSocket = socket;
        m_heldBytes = answer.body.sliced(answer.holdAt);
    }
}

} // namespace systole::testing
