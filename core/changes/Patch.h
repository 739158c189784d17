#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// Formats `changes` as a patch for `git apply`, including binary files. Paths are relative to the top of the
/// repository, or to `root` outside a repository. As in git, the patch has no folders and no mode bits other
/// than "executable".
Result<QByteArray> formatPatch(const ChangeSet &changes, const QString &root);

/// Returns true if a patch can represent `change` completely.
bool fitsInPatch(const FileChange &change);

} // namespace systole
