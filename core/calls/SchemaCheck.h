#pragma once

#include <QJsonObject>

namespace systole {

/// Validates `input` against `schema`, and returns the problems found. Supports the JSON Schema keywords
/// type, required, properties, items, enum, minimum, maximum, minLength and maxItems, and minItems if
/// maxItems is present. Unknown members are accepted, and a null member is treated as absent.
QStringList checkAgainstSchema(const QJsonObject &input, const QJsonObject &schema);

/// Returns a problem that names the members of `input` that `schema` lacks, and those that it has. Returns
/// none if all are known. Nested objects are not checked, since their members do not steer a call.
QStringList checkForUnknownMembers(const QJsonObject &input, const QJsonObject &schema);

/// Returns a problem for each integer in `input` that was too large to be parsed exactly.
QStringList checkForRoundedIntegers(const QJsonObject &input, const QJsonObject &schema);

/// Parses each string in `value` that spells the number, boolean, array or object that `schema` asks for, and
/// spells out an integer where it asks for a string.
QJsonValue withSchemaTypes(const QJsonValue &value, const QJsonObject &schema);

} // namespace systole
