#pragma once

#include "core/shell/PathUse.h"

#include <QStringList>

namespace systole {

/// Returns the paths that a well-known program would change, remove or copy. The result is only used to
/// restrict a command, so it need not be complete. `arguments` starts with the program's name.
QList<PathUse> pathsTouchedBy(const QStringList &arguments);

} // namespace systole
