#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// Returns the changes that merge the `accepted` hunks into the current files. Writes nothing. Fails with
/// Conflict if a hunk collides with a change that was saved since.
Result<ChangeSet> acceptedChanges(const WorkspaceView &workspace, const ChangeSet &changes,
                                  const HunkSelection &accepted);

} // namespace systole
