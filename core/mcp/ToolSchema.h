#pragma once

#include <QByteArray>

namespace systole {

/// Returns a server's input schema in a form that every model API accepts, because one rejected schema fails
/// the whole request. A schema that needs no repair is returned unchanged, with its keys in order.
QByteArray schemaForModel(const QByteArray &schema);

} // namespace systole
