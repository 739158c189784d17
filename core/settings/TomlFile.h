#pragma once

#include "core/base/Result.h"

#include <QJsonObject>

namespace systole {

/// Reads one of Codex's TOML files as JSON. A missing file gives an empty object.
Result<QJsonObject> readToml(const QString &path);

} // namespace systole
