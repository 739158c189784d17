#include "tests/support/JsonConnection.h"

#include "core/rpc/RpcJson.h"

namespace systole::testing {

Request throughJson(const Request &data)
{
    return std::get<SessionRequest>(
               decodeClientMessage(encodeMessage(1, SessionRequest{{}, data})).content.value())
        .request;
}

Result<ReplyValue> throughJson(const Result<ReplyValue> &reply)
{
    const QByteArray line = encodeMessage({1, RpcReply{1, toRpcValue(reply)}});
    return replyAs<ReplyValue>(std::get<RpcReply>(decodeEngineMessage(line).value().content).value);
}

Event throughJson(const Event &event)
{
    return std::get<SessionEvent>(
               decodeEngineMessage(encodeMessage({1, SessionEvent{{}, event}})).value().content)
        .event;
}

JsonConnection::JsonConnection(std::unique_ptr<SessionConnection> inner)
    : m_inner(std::move(inner))
{
    connect(m_inner.get(), &SessionConnection::closed, this, &SessionConnection::closed);
    connect(m_inner.get(), &SessionConnection::eventEmitted, this, [this](const Event &event) {
        const Event received = throughJson(event);
        if (received.data.index() != event.data.index())
            qFatal("%s", qPrintable(received.as<Warning>()->text));
        emit eventEmitted(received);
    });
}

void JsonConnection::sendRequest(const Request &data, const ReplyHandler &onReply)
{
    m_inner->sendRequest(throughJson(data),
                         [onReply](const Result<ReplyValue> &reply) { onReply(throughJson(reply)); });
}

} // namespace systole::testing
