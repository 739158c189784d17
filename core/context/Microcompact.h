#pragma once

#include "core/context/Round.h"

namespace systole {

/// Layer 3: returns the ids of old, large tool results that can be cleared. The newest three results are kept
/// if they fit in `keptTokens`. Results that the model has not seen yet are always kept.
QStringList clearableResults(const QList<Round> &rounds, qint64 keptTokens);

} // namespace systole
