#pragma once

#include "core/permissions/Action.h"
#include "core/permissions/Policy.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Find out what this system supports. Each blocks the first time, so it is called only if its answer
/// matters.
struct SandboxChecks {
    std::function<Result<void>()> sandbox;
    std::function<bool()> overlay;
};

/// Completes the Action for a command line: fills in its parts, and decides where it would run.
/// `action.confinement` is kept unless the command could not work with it, or there is no sandbox. Blocks.
Action examineCommand(Action action, const QString &line, const Policy &policy,
                      const WorkspaceView &workspace, const SandboxChecks &checks);

} // namespace systole
