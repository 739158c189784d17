#pragma once

#include <QJsonObject>

namespace systole {

/// Merges the allOf, anyOf and oneOf at the top of `schema`, which the model APIs refuse, into one object
/// that offers every property. What only some branches require is said in its description.
QJsonObject withoutTopLevelUnions(const QJsonObject &schema);

} // namespace systole
