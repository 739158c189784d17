#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/draft/DraftWorkspace.h"
#include "core/session/SessionPermissions.h"

namespace systole {

/// Owns all that a session's tool calls and hooks work with. The session and its subagents share it.
struct ToolHost {
    explicit ToolHost(const SessionSetup &setup);
    ~ToolHost();
    Q_DISABLE_COPY_MOVE(ToolHost)

    /// `registry` need not be constructed yet.
    ToolEnvironment environment(const ToolRegistry &registry);

    const QString outputFolder; ///< For results that are too long, and the output of background jobs.
    const QString environmentFile; ///< For the exports of SessionStart hooks.
    SystemClock clock;
    Activity activity;
    Approvals approvals;
    SessionSandbox sandbox;
    SessionPermissions permissions;
    DraftWorkspace workspace;
    SeenFiles seenFiles;
    Shell shell;
    // These two finish their tasks as they are destroyed, so all that the tasks use stands above them.
    Checkpoints checkpoints;
    QThreadPool pool;
    ProjectWriter writer;
    GuardedRunner runner;
    HookRunner hooks;
};

} // namespace systole
