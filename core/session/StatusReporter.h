#pragma once

#include "core/agents/Subagents.h"
#include "core/session/SessionModel.h"

namespace systole {

/// Emits events that describe a session's history, model, jobs, sandbox and git branch. Changes to the model
/// and the jobs are reported automatically.
class StatusReporter : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        Transcript &transcript;
        const SessionModel &model;
        const Subagents &subagents;
        ToolEnvironment tools;
        bool interactive = true;
    };

    explicit StatusReporter(const Parts &parts);

    /// Reports the history, any damaged transcript lines, the cost and the context size.
    void reportHistory();
    /// Emits changesApplied() for the recent file changes in the session's log. Like reportSandbox() and
    /// reportBranch(), it reports later, and does nothing in a headless run.
    void reportPastChanges();
    void reportSandbox();
    void reportBranch();

signals:
    void eventEmitted(const systole::EventData &event);
    void changesApplied(const systole::ChangesApplied &applied);

private:
    void reportJobs();
    void reportModel();

    Parts m_parts;
};

} // namespace systole
