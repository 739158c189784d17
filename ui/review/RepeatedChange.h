#pragma once

#include "core/changes/ChangeSet.h"
#include "ui/diff/HunkState.h"

namespace systole {

/// One replacement of words that many hunks make, such as a rename.
struct RepeatedChange {
    QByteArray before;
    QByteArray after;
    QList<HunkIndex> hunks; ///< The hunks that make this replacement and no other change.
    QList<HunkIndex> exceptions; ///< The hunks that make this replacement and other changes too.
};

/// Returns the most frequent replacements, in that order.
QList<RepeatedChange> findRepeatedChanges(const ChangeSet &changes);

} // namespace systole
