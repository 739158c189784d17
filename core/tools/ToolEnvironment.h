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
    bool keepsFolder = true; ///< If not, each command starts in the project's root, and moves nobody else's.
    std::optional<AgentName> agent;

    QString folder() const { return keepsFolder ? shell.folder() : workspace.root(); }

    /// For calls that are not the conversation's own.
    ToolEnvironment derived(const ToolRegistry &tools, SeenFiles &seen, const Policy &rules,
                            const std::optional<AgentName> &by = {}) const
    {
        return {tools,    workspace, shell, seen,  rules, confiner, checkpoints,
                launcher, hooks,     pool,  clock, false, by};
    }
};

} // namespace systole
