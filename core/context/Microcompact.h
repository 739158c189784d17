#pragma once

#include "core/context/Round.h"

namespace systole {

/// Layer 3. The ids of old, bulky tool results. The newest three stay, and all that the model has not seen
/// yet.
QStringList clearableResults(const QList<Round> &rounds);

} // namespace systole
