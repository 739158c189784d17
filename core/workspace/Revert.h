#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// What takes one hunk of an applied change out of the file as it is now. A file that was made or deleted, or
/// is no text, goes back whole. Fails with Conflict if the hunk's lines have been changed since.
Result<FileChange> revertHunk(const WorkspaceView &workspace, const FileChange &change, int hunk);

} // namespace systole
