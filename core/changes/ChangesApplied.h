#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// Changes that have been written, for the session's history of changes.
struct ChangesApplied {
    ChangeSet changes;
    bool observed = false; ///< They were seen while a command ran, and so may be the user's own.
    bool isPast = false; ///< They were made before the session was reopened.
    bool onlyCorrects = false; ///< They take back changes in a draft, and count only where those did.
};

} // namespace systole
