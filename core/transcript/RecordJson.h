#pragma once

#include "core/transcript/Record.h"

namespace systole {

// docs/formats.md describes this format. Files written by any release must stay readable.

QJsonObject recordToJson(const Record &record);

/// Returns std::nullopt if `json` is not a complete record.
std::optional<Record> recordFromJson(const QJsonObject &json);

} // namespace systole
