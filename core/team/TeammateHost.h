#pragma once

#include "core/team/Lead.h"

namespace systole {

/// Owns the objects that a teammate's tool calls use in place of the lead's: a draft, a sandbox with its own
/// loopback, and a shell. It takes no checkpoint of the project, so its cost does not depend on the project's
/// size.
class TeammateHost
{
public:
    TeammateHost(const Lead &lead, const QString &name);

    /// Returns the lead's parts, with this host's objects in their place.
    AgentConversation::Parts parts();

    QFuture<Result<void>> mount();
    /// Finds the bases of the files that the teammate has changed so far. The future's value has no meaning.
    QFuture<bool> noteChanges();
    /// Ends the teammate's processes, and leaves the draft on the disk. The future's value has no meaning.
    QFuture<bool> unmount();

    /// Takes over the lead's current rules.
    void updatePolicy();

private:
    const Lead &m_lead;
    Draft::Paths m_draft;
    SessionSandbox m_sandbox;
    Policy m_policy;
    DraftWorkspace m_workspace;
    Shell m_shell;
    UserFunctions m_functions;
    // These two members finish their tasks in their destructors, so everything that the tasks use must be
    // declared above them.
    Checkpoints m_checkpoints;
    QThreadPool m_pool;
    ProjectWriter m_writer;
    GuardedRunner m_runner;
    HookRunner m_hooks;
    ToolRegistry m_registry;
};

} // namespace systole
