#pragma once

#include "core/context/Round.h"

namespace systole {

/// Layer 2. The ids of rounds that are spent: nothing but looks that a later one repeats, and dead ends. The
/// newest rounds stay, as does any in which the model said something or the user decided something.
QStringList spentMessages(const QList<Round> &rounds);

} // namespace systole
