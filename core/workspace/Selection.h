#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// Returns the changes that merge the `accepted` hunks into the current files.
Result<ChangeSet> acceptedChanges(const WorkspaceView &workspace, const ChangeSet &changes,
                                  const HunkSelection &accepted);

} // namespace systole
