#pragma once

#include "core/context/Round.h"

namespace systole {

/// Layer 2: returns the message ids of obsolete rounds, which hold only calls that a later call supersedes,
/// and failed reads or edits. The newest rounds are kept, as is any round with text from the model or a
/// decision by the user.
QStringList obsoleteMessages(const QList<Round> &rounds);

} // namespace systole
