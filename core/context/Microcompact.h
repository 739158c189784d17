#pragma once

#include "core/context/Round.h"

namespace systole {

/// Layer 3. The ids of old, bulky tool results. The newest three stay as far as they fit in `keptTokens`, and
/// so do all that the model has not seen yet.
QStringList clearableResults(const QList<Round> &rounds, qint64 keptTokens);

} // namespace systole
