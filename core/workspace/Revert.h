#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// Returns the change that reverts one hunk of an applied `change` in the current file. A created, deleted or
/// non-text file is reverted as a whole. Fails with Conflict if the hunk's lines have been changed since.
Result<FileChange> revertHunk(const WorkspaceView &workspace, const FileChange &change, int hunk);

} // namespace systole
