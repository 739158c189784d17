#pragma once

#include <QJsonObject>

namespace systole {

/// What is wrong with `input` by the JSON Schema keywords type, required, properties, items, enum, minimum,
/// maximum, minLength, and minItems beside maxItems. Unknown members pass, and null counts as left out.
QStringList checkAgainstSchema(const QJsonObject &input, const QJsonObject &schema);

} // namespace systole
