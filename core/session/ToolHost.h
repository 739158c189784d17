#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/draft/DraftWorkspace.h"
#include "core/session/SessionPermissions.h"
#include "core/trial/Trials.h"

namespace systole {

/// Owns the objects that a session's tool calls and hooks use. The session and its subagents share them.
struct ToolHost {
    explicit ToolHost(const SessionSetup &setup);
    ~ToolHost();
    Q_DISABLE_COPY_MOVE(ToolHost)

    /// Returns references to these objects and to `registry`, which need not be constructed yet.
    ToolEnvironment environment(const ToolRegistry &registry);

    const QString outputFolder; ///< Holds oversized tool results and the output of background jobs.
    const QString environmentFile; ///< Holds the variables that SessionStart hooks export.
    SystemClock clock;
    Activity activity;
    Approvals approvals;
    SessionSandbox sandbox;
    SessionPermissions permissions;
    DraftWorkspace workspace;
    SeenFiles seenFiles;
    Shell shell;
    UserFunctions functions;
    // These two members finish their tasks in their destructors, so everything that the tasks use must be
    // declared above them.
    Checkpoints checkpoints;
    QThreadPool pool;
    ProjectWriter writer;
    GuardedRunner runner;
    Trials trials;
    HookRunner hooks;
};

} // namespace systole
