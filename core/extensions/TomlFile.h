#pragma once

#include "core/base/Result.h"

#include <QJsonObject>

namespace systole {

/// One of Codex's files, as JSON. A missing one has no values.
Result<QJsonObject> readToml(const QString &path);

} // namespace systole
