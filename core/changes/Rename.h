#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// A deleted file and a new file that are much alike.
struct Rename {
    int from = 0; ///< The index of the deletion in its ChangeSet.
    int to = 0; ///< The index of the creation.
    int similarity = 0; ///< The share of the larger file that is unchanged, in percent.
    FileChange change; ///< The change from the deleted file's content to the new file's.
};

/// Pairs the files that are at least half alike. This diffs files, so do not call it on the GUI thread.
QList<Rename> findRenames(const ChangeSet &changes);

} // namespace systole
