#pragma once

#include "core/permissions/Action.h"
#include "core/permissions/Policy.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Completes the Action for a command line that starts in `folder`: fills in its parts, and decides where it
/// would run. `action.confinement` is kept unless the command could not work with it. Blocks.
/// If `checkSandbox` fails, the sandbox is taken to be unavailable, and the command would run outside it.
Action examineCommand(Action action, const QString &line, const QString &folder, const Policy &policy,
                      const WorkspaceView &workspace, const std::function<Result<void>()> &checkSandbox);

} // namespace systole
