#pragma once

#include "core/base/AsyncMutex.h"
#include "core/checkpoints/Checkpoints.h"
#include "core/process/ProtectedPathMonitor.h"
#include "core/process/SessionSandbox.h"
#include "core/process/Shell.h"

#include <QFileSystemWatcher>
#include <QPointer>

namespace systole {

/// Starts a session's commands with all that guards them: the sandbox, and a checkpoint before and after.
class GuardedRunner : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        const WorkspaceView &workspace;
        Shell &shell;
        const Policy &policy;
        SessionSandbox &sandbox;
        Checkpoints &checkpoints;
        QThreadPool &pool;
        QString environmentFile; ///< With the exports of the user's own hooks.
    };

    struct Launch {
        ProcessSpec bash;
        Confinement confinement = Confinement::Sandbox;
        bool writes = true; ///< If not, it only reads, or the project is read-only for it.
        ProtectedPathMonitor monitor;
        bool masksSecrets = false;
        QString checkpointProblem; ///< Set if what the command does could not be rewound.

        Place place() const { return bash.overlay ? Place::Draft : Place::Project; }
        /// What it makes has to be checked for what other programs would obey. A draft's is reviewed.
        bool needsGuarding() const
        {
            return writes && confinement != Confinement::Outside && place() == Place::Project;
        }
    };

    explicit GuardedRunner(const Parts &parts);
    /// Kills the jobs that still run.
    ~GuardedRunner() override;

    /// Those in the background. Whether there were any.
    bool killJobsInDraft();

    /// Waits for the checkpoint, if the command may write.
    QFuture<Result<Launch>> prepare(const Action &action);
    Result<ShellJob *> start(const QString &line, const Launch &launch);

    /// Call once for each job, when its call has its result. Gives notes for the model.
    QStringList conclude(ShellJob *job, const Launch &launch);

    /// Where the next command can start, if this one has ended in `folder`. Empty if nowhere.
    QString folderAfter(const Launch &launch, const QString &folder) const;

    /// Around a call to another program, so that what it changes in the project can be rewound.
    QFuture<bool> beginMcpCall();
    void endMcpCall();

    /// Of the session and its subagents, one at a time may have a command or such a call in the foreground.
    const AsyncMutex &foreground() const { return m_foregroundMutex; }

    /// These are about to be written with the user's consent.
    void expect(const ChangeSet &changes);

signals:
    void warned(const QString &text);

private:
    ProcessSpec bashIn(const QString &folder, Confinement confinement) const;
    QStringList quarantineNewPaths();
    void checkBackgroundJobs();
    void checkpointAfter(const std::function<ScanResult(ChangeRecorder &)> &end, bool sandboxed);
    void watchFolders();

    Parts m_parts;
    AsyncMutex m_foregroundMutex;
    ProtectedPathMonitor m_monitor;
    std::optional<Launch> m_foreground;
    int m_sandboxedJobs = 0; ///< In the background, and able to write.
    QList<QPointer<ShellJob>> m_jobsInDraft;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
};

} // namespace systole
