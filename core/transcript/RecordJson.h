#pragma once

#include "core/transcript/Record.h"

namespace systole {

// docs/sessions.md describes this format. What a release has written must stay readable.

QJsonObject recordToJson(const Record &record);

/// Nothing if it is no whole record.
std::optional<Record> recordFromJson(const QJsonObject &json);

} // namespace systole
