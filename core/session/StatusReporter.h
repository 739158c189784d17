#pragma once

#include "core/agents/Subagents.h"
#include "core/git/GitRepository.h"
#include "core/session/SessionModel.h"

#include <QFileSystemWatcher>

namespace systole {

/// Emits events that describe a session's history, model, jobs, sandbox and git branch. Changes to the model,
/// the jobs and the branch are reported automatically.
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
    /// The history leaves out the calls in `pendingCallIds`, which are about to be reported as new.
    void reportHistory(const QStringList &pendingCallIds = {});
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
    void watchBranch(const GitRepository &repository);

    Parts m_parts;
    QFileSystemWatcher *m_headWatcher = nullptr;
};

} // namespace systole
