#pragma once

#include "core/calls/Approvals.h"
#include "core/calls/PendingCalls.h"
#include "core/calls/ToolRegistry.h"
#include "core/calls/TrialJudge.h"
#include "core/checkpoints/ProjectWriter.h"
#include "core/extensions/Instructions.h"
#include "core/hooks/HookRunner.h"
#include "core/process/GuardedRunner.h"

namespace systole {

/// The parts of a session that its tool calls work with. They outlive every executor.
struct ToolEnvironment {
    const ToolRegistry &registry;
    Workspace &workspace;
    Shell &shell;
    SeenFiles &seenFiles;
    const Policy &policy; ///< Read for each call, so that a mode change applies immediately.
    SessionSandbox &sandbox;
    Checkpoints &checkpoints;
    GuardedRunner &runner;
    HookRunner &hooks;
    QThreadPool &pool;
    Clock &clock;
    Activity &activity;
    Approvals &approvals;
    ProjectWriter &writer;
    TrialJudge &trials;
    /// Has a model decide on a call in auto mode. The future is empty if the user has to decide.
    std::function<QFuture<std::optional<Verdict>>(const ToolCall &, const std::stop_token &, QObject *owner)>
        classify;
    /// If false, each command starts in the project's root, and does not change the working directory of
    /// other commands.
    bool sharesWorkingDirectory = true;
    std::optional<AgentName> agent; ///< The subagent that makes the calls, if any.
    QString agentTask; ///< Tells the user which subagent asks a question.

    /// The trial that holds the changes of the response's commands so far. Null if there are none.
    TrialPtr trial;
    /// Called when calls wait for the user at a point from which a later run could start them again. May be
    /// unset.
    std::function<void(const PendingCalls &)> notePending;

    /// Returns the folder in which the next command starts.
    QString folder() const { return sharesWorkingDirectory ? shell.folder(trial) : workspace.root(); }

    /// Returns true if a hook checks or censors Read, so that no file's text may reach the model another way.
    bool readsAreWatched() const { return hooks.watchesTool(QStringLiteral("Read")); }

    /// Returns the reminders about this agent's background jobs.
    QStringList takeJobReminders() const
    {
        return shell.takeReminders(agent.value_or(AgentName()).id,
                                   readsAreWatched() ? Shell::JobOutput::Named : Shell::JobOutput::Quoted);
    }

    /// Returns the settings that decide which files an instruction file may import.
    Instructions::Access instructionAccess() const { return {policy, readsAreWatched()}; }

    /// Returns a copy for calls that are made outside the main conversation, such as a subagent's calls.
    ToolEnvironment derived(const ToolRegistry &tools, SeenFiles &seen, const Policy &rules,
                            const std::optional<AgentName> &by = {}, const QString &task = {}) const
    {
        return {tools, workspace, shell,     seen,   rules,  sandbox,  checkpoints, runner, hooks, pool,
                clock, activity,  approvals, writer, trials, classify, false,       by,     task};
    }
};

} // namespace systole
