#include "tests/support/JsonConnection.h"

#include "core/protocol/ProtocolJson.h"

#include <QJsonDocument>

namespace systole::testing {
namespace {

QJsonObject throughText(const QJsonObject &object)
{
    return QJsonDocument::fromJson(QJsonDocument(object).toJson()).object();
}

} // namespace

JsonConnection::JsonConnection(std::unique_ptr<SessionConnection> inner)
    : m_inner(std::move(inner))
{
    connect(m_inner.get(), &SessionConnection::closed, this, &SessionConnection::closed);
    connect(m_inner.get(), &SessionConnection::eventEmitted, this, [this](const Event &event) {
        emit eventEmitted(eventFromJson(throughText(eventToJson(event))).value());
    });
}

void JsonConnection::sendRequest(const Request &data, const ReplyHandler &onReply)
{
    m_inner->sendRequest(requestFromJson(throughText(requestToJson(data))).value(),
                         [onReply](const Result<ReplyValue> &reply) {
                             onReply(replyFromJson(throughText(replyToJson(reply))));
                         });
}

} // namespace systole::testing
