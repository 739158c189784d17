#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// Reports changes that have been written, for the session's history of changes.
struct ChangesApplied {
    ChangeSet changes;
    /// True if the changes were detected while a command ran, so they may be the user's own.
    bool observed = false;
    bool isPast = false; ///< True if the changes were made before the session was reopened.
    /// True if the changes undo changes in a draft. They update only files that the history already lists.
    bool isCorrection = false;
    /// True for a rewind. It updates only files that the history has listed at some time.
    bool isRewind = false;
};

} // namespace systole
