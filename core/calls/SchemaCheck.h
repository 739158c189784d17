#pragma once

#include <QJsonObject>

namespace systole {

/// Validates `input` against `schema`, and returns the problems found. Supports the JSON Schema keywords
/// type, required, properties, items, enum, minimum, maximum, minLength and maxItems, and minItems if
/// maxItems is present. Unknown members are accepted, and a null member is treated as absent.
QStringList checkAgainstSchema(const QJsonObject &input, const QJsonObject &schema);

} // namespace systole
