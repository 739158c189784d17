#pragma once

#include "core/base/Result.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

#include <QJsonObject>

namespace systole {

// The protocol's JSON form, for a front end in another process. A struct is an object with its members'
// names, a variant is {"type": NAME, "value": …}, an enum is its enumerator's name, bytes are in Base64, and
// a time is in milliseconds. A reader fails with InvalidInput, and names the member at fault.

QJsonObject requestToJson(const Request &data);
Result<Request> requestFromJson(const QJsonValue &json);

/// The result has either a "result" or an "error".
QJsonObject replyToJson(const Result<ReplyValue> &reply);
Result<ReplyValue> replyFromJson(const QJsonValue &json);

QJsonObject eventToJson(const Event &event);
Result<Event> eventFromJson(const QJsonValue &json);

} // namespace systole
