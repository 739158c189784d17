#include "core/rpc/RpcJson.h"

#include "core/base/Json.h"
#include "core/base/Overloaded.h"
#include "core/rpc/HostCodecs.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int invalidRequestCode = -32600;
constexpr int failedRequestCode = -32000;

template <typename T>
Result<T> decode(const QJsonValue &json, const QString &what)
{
    T value;
    QString fault;
    if (!codec::read(json, value, fault))
        return fail(ErrorKind::InvalidInput, u"%1%2 is missing or not valid."_s.arg(what, fault));
    return value;
}

QJsonObject call(const QString &method, const QJsonValue &parameters)
{
    return {{u"method"_s, method}, {u"params"_s, parameters}};
}

/// The name of a request's type is the method's name, after `prefix`.
template <typename Variant>
QJsonObject callOf(const QString &prefix, const Variant &request, const std::optional<QString> &session = {})
{
    const QJsonValue tagged = codec::write(request);
    QJsonObject parameters = tagged[u"value"].toObject();
    if (session)
        parameters.insert(u"session", *session);
    return call(prefix + tagged[u"type"].toString(), parameters);
}

template <typename Variant>
Result<Variant> requestIn(const QString &method, const QJsonObject &parameters)
{
    return decode<Variant>(QJsonObject{{u"type"_s, method.section(u'/', 1)}, {u"value"_s, parameters}},
                           method);
}

Result<ClientMessage::Content> contentOf(const QString &method, const QJsonObject &parameters)
{
    const auto widened = [](const auto &decoded) {
        return decoded ? Result<ClientMessage::Content>(*decoded) : fail(decoded);
    };
    if (method == u"initialize")
        return widened(decode<Initialize>(parameters, method));
    if (method == u"acknowledge")
        return widened(decode<Acknowledge>(parameters, method));
    if (method.startsWith(u"host/"))
        return widened(requestIn<HostRequest>(method, parameters));
    if (!method.startsWith(u"session/"))
        return fail(ErrorKind::InvalidInput, u"That is no JSON-RPC request with a known method."_s);
    const auto request = requestIn<Request>(method, parameters);
    if (!request)
        return fail(request);
    return SessionRequest{parameters[u"session"].toString(), *request};
}

QJsonObject responseOf(const RpcReply &reply)
{
    if (reply.value)
        return {{u"id"_s, codec::write(reply.id)}, {u"result"_s, codec::write(*reply.value)}};
    const Error &error = reply.value.error();
    return {{u"id"_s, codec::write(reply.id)},
            {u"error"_s,
             QJsonObject{
                 {u"code"_s, error.kind == ErrorKind::InvalidInput ? invalidRequestCode : failedRequestCode},
                 {u"message"_s, error.message},
                 {u"data"_s, codec::write(error.kind)}}}};
}

Result<RpcValue> valueOf(const QJsonObject &response)
{
    const QJsonValue error = response[u"error"];
    if (error.isUndefined())
        return decode<RpcValue>(response[u"result"], u"result"_s);
    return fail(decode<ErrorKind>(error[u"data"], {}).value_or(ErrorKind::Unavailable),
                error[u"message"].toString());
}

std::optional<qint64> idOf(const QJsonObject &message)
{
    return decode<std::optional<qint64>>(message[u"id"], {}).value_or(std::nullopt);
}

QByteArray lineOf(QJsonObject message)
{
    message.insert(u"jsonrpc", u"2.0"_s);
    return toJson(message) + '\n';
}

} // namespace

QByteArray encodeMessage(std::optional<qint64> id, const ClientMessage::Content &content)
{
    QJsonObject message = std::visit(
        Overloaded{
            [](const Initialize &each) { return call(u"initialize"_s, codec::write(each)); },
            [](const Acknowledge &each) { return call(u"acknowledge"_s, codec::write(each)); },
            [](const HostRequest &each) { return callOf(u"host/"_s, each); },
            [](const SessionRequest &each) { return callOf(u"session/"_s, each.request, each.session); }},
        content);
    if (id)
        message.insert(u"id", *id);
    return lineOf(message);
}

QByteArray encodeMessage(const EngineMessage &message)
{
    QJsonObject object =
        std::visit(Overloaded{[](const Heartbeat &) { return call(u"heartbeat"_s, QJsonObject()); },
                              [](const RpcReply &each) { return responseOf(each); },
                              [](const SessionEvent &each) { return call(u"event"_s, codec::write(each)); },
                              [](const SessionEnded &each) { return call(u"ended"_s, codec::write(each)); }},
                   message.content);
    if (message.sequence > 0)
        object.insert(u"sequence", message.sequence);
    QByteArray line = lineOf(object);
    if (line.size() <= maxMessageBytes)
        return line;

    const QString problem =
        SessionConnection::tr("That takes over %1 MiB, which is too much to send to the window.")
            .arg(maxMessageBytes >> 20);
    if (const auto *reply = std::get_if<RpcReply>(&message.content))
        return encodeMessage({message.sequence, RpcReply{reply->id, fail(ErrorKind::TooLarge, problem)}});
    return encodeMessage(
        {message.sequence,
         SessionEvent{std::get<SessionEvent>(message.content).session, {{}, Warning{problem}}}});
}

ClientMessage decodeClientMessage(const QByteArray &line)
{
    const QJsonObject message = QJsonDocument::fromJson(line).object();
    return {idOf(message), contentOf(message[u"method"].toString(), message[u"params"].toObject())};
}

Result<EngineMessage> decodeEngineMessage(const QByteArray &line)
{
    const QJsonObject message = QJsonDocument::fromJson(line).object();
    const qint64 sequence = message[u"sequence"].toInteger();
    const QString method = message[u"method"].toString();
    const QJsonValue parameters = message[u"params"];
    if (method == u"heartbeat")
        return EngineMessage();
    if (method == u"event") {
        const auto event = decode<SessionEvent>(parameters, u"params"_s);
        if (event)
            return EngineMessage{sequence, *event};
        const Warning warning{
            SessionConnection::tr("The other machine has sent something that cannot be shown: %1")
                .arg(event.error().message)};
        return EngineMessage{sequence, SessionEvent{parameters[u"session"].toString(), {{}, warning}}};
    }
    if (method == u"ended") {
        const auto ended = decode<SessionEnded>(parameters, u"params"_s);
        return ended ? Result<EngineMessage>({sequence, *ended}) : fail(ended);
    }
    if (message.contains(u"result") || message.contains(u"error"))
        return EngineMessage{sequence, RpcReply{idOf(message), valueOf(message)}};
    return fail(ErrorKind::InvalidInput, u"That is no message of Systole's protocol."_s);
}

} // namespace systole
