#pragma once

#include "core/workspace/ChangeSet.h"

namespace systole {

struct Rebased {
    FileChange change;
    QList<bool> collisions; ///< For each hunk: its own lines were changed, and taking it would replace that.
};

/// Moves each hunk of `change` to its place in `current`, the file as it has since been saved. The hunks keep
/// their number and their new lines.
Rebased rebase(const FileChange &change, const std::optional<TextFile> &current);

} // namespace systole
