#include "core/mcp/McpPeer.h"

#include "core/base/Json.h"

#include "core/base/Resources.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxRounds = 10;
constexpr int maxInputRequests = 20;
constexpr int methodNotFound = -32601;

QByteArray envelope(QJsonObject message)
{
    message.insert(u"jsonrpc", u"2.0"_s);
    return toJson(message);
}

bool isAnswered(const QString &method)
{
    return method == u"ping" || method == u"elicitation/create";
}

} // namespace

struct McpPeer::Pending {
    QString method;
    QJsonObject params;
    Options options;
    Promise<McpAnswer> promise;
    qint64 id = 0;
    int rounds = 0;
    std::optional<std::stop_callback<std::function<void()>>> onStop;
};

QByteArray rawMemberOf(const QByteArray &object, QByteArrayView name)
{
    const QList<JsonPart> parts = object.startsWith('{') ? jsonParts(object) : QList<JsonPart>();
    const auto member =
        std::ranges::find_if(parts, [name](const JsonPart &part) { return part.isNamed(name); });
    return member == parts.end() ? QByteArray() : member->value;
}

QByteArray mcpHeaderValue(const QString &text)
{
    static const QRegularExpression plain(uR"(\A(?! |=\?base64\?)[ -~]*+(?<! )\z)"_s);
    return text.contains(plain) || text.isEmpty() ? text.toLatin1()
                                                  : "=?base64?" + text.toUtf8().toBase64() + "?=";
}

McpPeer::McpPeer(std::unique_ptr<McpTransport> transport, Clock &clock, Elicit elicit)
    : m_transport(std::move(transport))
    , m_clock(clock)
    , m_elicit(std::move(elicit))
{
    connect(m_transport.get(), &McpTransport::received, this, &McpPeer::receive);
    connect(m_transport.get(), &McpTransport::logged, this, &McpPeer::logged);
    connect(m_transport.get(), &McpTransport::failed, this, [this](qint64 id, McpError error) {
        error.message = QString::fromUtf8(withoutTokens(error.message.toUtf8()));
        settle(id, std::unexpected(error));
    });
    connect(m_transport.get(), &McpTransport::ended, this, [this](const QString &reason) {
        failAll(reason);
        emit ended(reason);
    });
}

McpPeer::~McpPeer()
{
    failAll(tr("It was stopped."));
}

QJsonObject McpPeer::clientInfo()
{
    return {{u"name"_s, u"systole"_s}, {u"version"_s, systole::version()}};
}

QJsonObject McpPeer::capabilities() const
{
    const QJsonObject modes{{u"form"_s, QJsonObject()}, {u"url"_s, QJsonObject()}};
    return m_elicit ? QJsonObject{{u"elicitation"_s, modes}} : QJsonObject();
}

void McpPeer::setToken(const QString &token)
{
    m_tokens.append(token.toUtf8());
}

QFuture<McpAnswer> McpPeer::request(const QString &method, const QJsonObject &params, const Options &options)
{
    if (m_end)
        return readyFuture<McpAnswer>(std::unexpected(McpError{McpError::Kind::Lost, *m_end}));
    if (options.stop.stop_requested())
        return readyFuture<McpAnswer>(std::unexpected(McpError{McpError::Kind::Cancelled}));
    const auto pending = std::make_shared<Pending>();
    pending->method = method;
    pending->params = params;
    pending->options = options;
    const auto abandonWith = [this, weak = std::weak_ptr(pending)](const McpError &reason) {
        if (const auto open = weak.lock())
            abandon(open->id, reason);
    };
    pending->onStop.emplace(options.stop, std::bind_front(abandonWith, McpError{McpError::Kind::Cancelled}));
    if (options.timeout)
        m_clock.after(
            *options.timeout, this,
            std::bind_front(
                abandonWith,
                McpError{McpError::Kind::TimedOut,
                         tr("It did not answer within %1 s.").arg(options.timeout->count() / 1000)}));
    send(pending);
    return pending->promise.future();
}

QFuture<bool> McpPeer::notify(const QString &method, const QJsonObject &params)
{
    return m_transport->send({envelope({{u"method"_s, method}, {u"params"_s, params}}), {}, commonHeaders()});
}

QFuture<bool> McpPeer::close()
{
    failAll(tr("It was stopped."));
    return m_transport->close(commonHeaders());
}

McpHeaders McpPeer::commonHeaders() const
{
    McpHeaders headers;
    if (!m_version.isEmpty())
        headers.insert("MCP-Protocol-Version", mcpHeaderValue(m_version));
    if (!m_tokens.isEmpty() && !m_tokens.last().isEmpty())
        headers.insert("Authorization", "Bearer " + m_tokens.last());
    return headers;
}

QByteArray McpPeer::withoutTokens(QByteArray bytes) const
{
    for (const QByteArray &token : m_tokens) {
        if (!token.isEmpty())
            bytes.replace(token, "[hidden]");
    }
    return bytes;
}

QFuture<QJsonObject> McpPeer::answerTo(const QString &method, const QByteArray &params)
{
    if (method == u"ping")
        return readyFuture(QJsonObject());
    return m_elicit ? m_elicit(params, m_questions.get_token())
                    : readyFuture(QJsonObject{{u"action"_s, u"cancel"_s}});
}

void McpPeer::withdrawQuestions()
{
    std::exchange(m_questions, {}).request_stop();
}

void McpPeer::send(const std::shared_ptr<Pending> &pending)
{
    pending->id = ++m_lastId;
    m_pending.insert(pending->id, pending);
    QJsonObject params = pending->params;
    McpHeaders headers = commonHeaders();
    if (isStateless()) {
        const QString ours = u"io.modelcontextprotocol/"_s;
        params.insert(u"_meta",
                      QJsonObject{{ours + u"protocolVersion"_s, m_version},
                                  {ours + u"clientCapabilities"_s, capabilities()},
                                  {ours + u"clientInfo"_s, clientInfo()}});
        headers.insert(pending->options.headers);
        headers.insert("Mcp-Method", pending->method.toLatin1());
        for (const QStringView key : {u"uri", u"name"}) {
            if (params.contains(key))
                headers.insert("Mcp-Name", mcpHeaderValue(params.value(key).toString()));
        }
    }
    m_transport->send(
        {envelope({{u"id"_s, pending->id}, {u"method"_s, pending->method}, {u"params"_s, params}}),
         pending->id, headers});
}

void McpPeer::receive(const QByteArray &bytes)
{
    const QByteArray json = withoutTokens(bytes.isValidUtf8() ? bytes : QString::fromUtf8(bytes).toUtf8());
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (document.isArray() && document.array().first().isObject()) {
        for (const JsonPart &message : jsonParts(json.trimmed()))
            receive(message.value);
        return;
    }
    const QJsonObject message = document.object();
    const QJsonValue id = message[u"id"];
    const QString method = message[u"method"].toString();
    if (!method.isEmpty() && id.isUndefined()) {
        if (method == u"notifications/cancelled")
            withdrawQuestions();
        emit notified(method, message[u"params"].toObject());
    } else if (isAnswered(method)) {
        whenFinishedOrNow(answerTo(method, rawMemberOf(json.trimmed(), "params")), this,
                          [this, id](const QJsonObject &result) {
                              if (!m_end)
                                  m_transport->send({envelope({{u"id"_s, id}, {u"result"_s, result}}),
                                                     {},
                                                     commonHeaders()});
                          });
    } else if (!method.isEmpty()) {
        const QJsonObject error{{u"code"_s, methodNotFound}, {u"message"_s, u"Method not found"_s}};
        m_transport->send({envelope({{u"id"_s, id}, {u"error"_s, error}}), {}, commonHeaders()});
    } else if (id.isDouble() && message[u"error"].isObject()) {
        settle(id.toInteger(), std::unexpected(McpError::from(message[u"error"])));
    } else if (id.isDouble() && message.contains(u"result")) {
        settle(id.toInteger(), McpResponse{message[u"result"].toObject(), json.trimmed()});
    } else {
        skipNonJson(QString::fromUtf8(json));
    }
}

/// Logs output that is not a message, such as a banner. If the text looks like a malformed answer, fails the
/// matching request so that the call does not keep waiting.
void McpPeer::skipNonJson(const QString &text)
{
    static const QRegularExpression outermostId(
        uR"re((?|\A\{\s*+(?:"jsonrpc": ?"2\.0", ?)?"id": ?(\d{1,15})|"id": ?(\d{1,15})(?:, ?"jsonrpc": ?"2\.0")?\}\z))re"_s);
    emit logged(text.left(2000) + u'\n');
    if (text.startsWith(u'{') && QJsonDocument::fromJson(text.toUtf8()).isNull())
        settle(outermostId.match(text).captured(1).toLongLong(),
               std::unexpected(McpError{McpError::Kind::Refused, tr("Its answer is not valid JSON.")}));
}

void McpPeer::settle(qint64 id, const McpAnswer &answer)
{
    const auto pending = m_pending.take(id);
    if (!pending)
        return;
    m_transport->drop(id);
    if (answer && answer->value[u"resultType"] == u"input_required"_s)
        supplyInput(pending, *answer);
    else
        pending->promise.resolve(answer);
}

/// In the stateless protocol, a server asks for input in its result. The original request is then sent again
/// with the answers.
void McpPeer::supplyInput(const std::shared_ptr<Pending> &pending, const McpResponse &response)
{
    if (++pending->rounds > maxRounds) {
        pending->promise.resolve(std::unexpected(
            McpError{McpError::Kind::Refused, tr("It keeps asking for input that Systole cannot give.")}));
        return;
    }
    // The request stays open meanwhile, so that it can still be stopped. No response can have this id.
    pending->id = ++m_lastId;
    m_pending.insert(pending->id, pending);
    pending->params.insert(u"requestState", response.value[u"requestState"]);
    const QByteArray wanted = response.rawMember("inputRequests");
    answerNext(pending,
               wanted.startsWith('{') ? jsonParts(wanted).mid(0, maxInputRequests) : QList<JsonPart>(), {});
}

void McpPeer::answerNext(const std::shared_ptr<Pending> &pending, QList<JsonPart> wanted,
                         const QJsonObject &responses)
{
    if (!m_pending.contains(pending->id))
        return;
    if (wanted.isEmpty()) {
        m_pending.remove(pending->id);
        pending->params.insert(u"inputResponses",
                               responses.isEmpty() ? QJsonValue::Undefined : QJsonValue(responses));
        send(pending);
        return;
    }
    const JsonPart first = wanted.takeFirst();
    const QJsonObject member = QJsonDocument::fromJson('{' + first.key + first.value + '}').object();
    const QString key = member.keys().value(0);
    const QString method = member[key][u"method"].toString();
    if (!isAnswered(method)) {
        answerNext(pending, wanted, responses);
        return;
    }
    whenFinished(answerTo(method, rawMemberOf(first.value, "params")), this,
                 [=, this](const QJsonObject &result) {
                     QJsonObject more = responses;
                     more.insert(key, result);
                     answerNext(pending, wanted, more);
                 });
}

void McpPeer::abandon(qint64 id, const McpError &reason)
{
    // The protocol forbids cancelling a handshake. In the stateless protocol over HTTP, closing the
    // connection cancels the request.
    const QString method = m_pending.contains(id) ? m_pending.value(id)->method : QString();
    if (!method.isEmpty())
        withdrawQuestions();
    if (method.contains(u'/') && method != u"server/discover" && (!isStateless() || !isHttp()))
        notify(u"notifications/cancelled"_s, {{u"requestId"_s, id}});
    settle(id, std::unexpected(reason));
}

void McpPeer::failAll(const QString &reason)
{
    m_end = m_end.value_or(reason);
    withdrawQuestions();
    for (const qint64 id : m_pending.keys())
        settle(id, std::unexpected(McpError{McpError::Kind::Lost, *m_end}));
}

} // namespace systole
