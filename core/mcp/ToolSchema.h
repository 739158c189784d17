#pragma once

#include <QByteArray>

namespace systole {

/// A server's input schema as every model API takes it, since one that an API refuses fails the whole
/// request. It comes back unchanged, keys in their order, unless something had to be mended.
QByteArray schemaForModel(const QByteArray &schema);

} // namespace systole
