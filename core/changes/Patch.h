#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// The changes as `git apply` takes them, binary files included. As in git, paths start at the top of the
/// repository, or else at `root`; and there are no folders, and no modes but for "executable".
Result<QByteArray> formatPatch(const ChangeSet &changes, const QString &root);

/// Whether a patch says all about the change.
bool fitsInPatch(const FileChange &change);

} // namespace systole
