#pragma once

#include "core/base/Result.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

#include <QJsonObject>

namespace systole {

// These functions convert the protocol to and from JSON, for a front end in another process. A struct is an
// object with its members' names, a variant is {"type": NAME, "value": …}, an enum is its enumerator's name,
// bytes are in Base64, and a time is in milliseconds. On bad input, a reading function fails with
// InvalidInput and names the faulty member.

QJsonObject requestToJson(const Request &data);
Result<Request> requestFromJson(const QJsonValue &json);

/// Returns an object that has either a "result" or an "error" member.
QJsonObject replyToJson(const Result<ReplyValue> &reply);
Result<ReplyValue> replyFromJson(const QJsonValue &json);

QJsonObject eventToJson(const Event &event);
Result<Event> eventFromJson(const QJsonValue &json);

} // namespace systole
