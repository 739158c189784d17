#pragma once

#include "core/shell/PathUse.h"

#include <QStringList>

namespace systole {

/// What the usual programs would change, remove or copy. This only ever restricts, so it need not be whole.
QList<PathUse> pathsTouchedBy(const QStringList &arguments);

} // namespace systole
