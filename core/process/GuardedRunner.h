#pragma once

#include "core/base/AsyncMutex.h"
#include "core/checkpoints/Checkpoints.h"
#include "core/permissions/Action.h"
#include "core/platform/RunProcess.h"
#include "core/process/ProtectedPathMonitor.h"
#include "core/process/SessionSandbox.h"
#include "core/process/Shell.h"

#include <QFileSystemWatcher>
#include <QPointer>

namespace systole {

/// Starts the agent's commands and the hooks, with all that guards them: the place where they may write, the
/// sandbox, and a checkpoint before and after. It also takes the checkpoints around a call to an MCP server.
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
        QString environmentFile; ///< Holds the exports of the user's own hooks.
    };

    /// A command that is ready to start.
    struct Launch {
        ProcessSpec bash;
        Confinement confinement = Confinement::Sandbox;
        Place place = Place::Project;
        bool writes = true; ///< If not, the command only reads, or the project is read-only for it.
        ProtectedPathMonitor monitor;
        bool masksSecrets = false;
        QString checkpointProblem; ///< Set if what the command does could not be rewound.

        /// Whether the command could create configuration that other programs execute. In a draft, the
        /// review would show that.
        bool needsGuarding() const
        {
            return writes && confinement != Confinement::Outside && place == Place::Project;
        }
    };

    struct HookLaunch {
        ProcessSpec process;
        RunOptions options;
        bool isFromProject = false; ///< The agent can edit what such a hook calls, so it runs in the sandbox.
        bool mayExport = false; ///< It gets a file for variables that the session's commands then read.
        bool isAwaited = true;
    };

    struct HookRun {
        Result<ProcessOutput> output;
        QStringList warnings;
    };

    explicit GuardedRunner(const Parts &parts);
    /// Kills the jobs that still run.
    ~GuardedRunner() override;

    /// Works out how to run a command that has been allowed. If it may write, this waits for a checkpoint.
    QFuture<Result<Launch>> prepare(const Action &action);
    Result<ShellJob *> start(const QString &line, const Launch &launch);
    /// Call it once for each job, when the job's tool call has its result. Returns notes for the model.
    QStringList conclude(ShellJob *job, const Launch &launch);

    /// Returns where the next command can start, after this one has ended in `folder`. The result is empty
    /// if the next could not see that folder.
    QString folderAfter(const Launch &launch, const QString &folder) const;

    QFuture<HookRun> runHook(HookLaunch hook);

    /// Takes a checkpoint before a hook or an MCP server works, so that its changes can be rewound.
    QFuture<bool> beginObserving(Place place);
    void endObserving(Place place);

    /// Kills the draft's background jobs. Returns true if there were any.
    bool killJobsInDraft();

    /// Only one of the session and its subagents at a time may have a command or an MCP call in the
    /// foreground.
    const AsyncMutex &foreground() const { return m_foregroundMutex; }

    /// Stops watching the protected paths among `changes`, since the user has approved writing them.
    void allowWrite(const ChangeSet &changes);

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
    int m_sandboxedJobs = 0; ///< Counts the background jobs in the sandbox that can write.
    QList<QPointer<ShellJob>> m_jobsInDraft;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
};

} // namespace systole
