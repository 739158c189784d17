#pragma once

#include "core/hooks/HookRunner.h"
#include "core/tools/CommandLauncher.h"
#include "core/tools/ToolRegistry.h"

namespace systole {

/// The parts of a session that its tool calls work with. They outlive every executor.
struct ToolEnvironment {
    const ToolRegistry &registry;
    Workspace &workspace;
    Shell &shell;
    SeenFiles &seenFiles;
    const Policy &policy; ///< Read for each call, so that a change of mode counts at once.
    Confiner &confiner;
    Checkpoints &checkpoints;
    CommandLauncher &launcher;
    HookRunner &hooks;
    QThreadPool &pool;
    Clock &clock;
};

} // namespace systole
