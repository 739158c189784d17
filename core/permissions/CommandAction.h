#pragma once

#include "core/permissions/Confiner.h"

namespace systole {

/// Completes the Action for a command line that starts in `folder`: its parts, and where it would run. That
/// is `action.reach` unless the command could not work there. Blocks.
Action examineCommand(Action action, const QString &line, const QString &folder, const Policy &policy,
                      const WorkspaceView &workspace, Confiner &confiner);

} // namespace systole
