#pragma once

#include "core/agents/Subagents.h"
#include "core/session/SessionModel.h"

namespace systole {

/// Tells how a session stands: its history, model, jobs, sandbox and git branch. It follows the model and the
/// jobs by itself.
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

    /// With its damaged lines, its cost and its size.
    void reportHistory();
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
