#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// The changes from the files as they are now to the files with the accepted hunks.
Result<ChangeSet> acceptedChanges(const WorkspaceView &workspace, const ChangeSet &changes,
                                  const HunkSelection &accepted);

} // namespace systole
