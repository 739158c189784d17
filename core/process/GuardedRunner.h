#pragma once

#include "core/base/AsyncMutex.h"
#include "core/checkpoints/Checkpoints.h"
#include "core/permissions/Action.h"
#include "core/platform/RunProcess.h"
#include "core/process/Launch.h"
#include "core/process/ProtectedPathMonitor.h"
#include "core/process/SessionSandbox.h"
#include "core/process/Shell.h"
#include "core/process/UserFunctions.h"

#include <QFileSystemWatcher>
#include <QPointer>

namespace systole {

/// Starts the agent's commands and the hooks with their safeguards: the place where they may write, the
/// sandbox, and a checkpoint before and after. Also takes the checkpoints around a call to an MCP server.
class GuardedRunner : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        const WorkspaceView &workspace;
        Shell &shell;
        const Policy &policy;
        SessionSandbox &sandbox;
        UserFunctions &functions;
        Checkpoints &checkpoints;
        QThreadPool &pool;
        QString environmentFile; ///< The file that holds the variables exported by the user's own hooks.
    };

    struct HookLaunch {
        ProcessSpec process;
        RunOptions options;
        /// True for a project's hook. Such a hook runs in the sandbox, because the agent can edit its
        /// scripts.
        bool isFromProject = false;
        /// True if the hook gets a file in which to export variables to later commands.
        bool mayExport = false;
        bool isAwaited = true; ///< False for an async hook, which is not checked for new protected paths.
    };

    struct HookRun {
        Result<ProcessOutput> output;
        QStringList warnings;
    };

    explicit GuardedRunner(const Parts &parts);
    /// Kills the jobs that still run.
    ~GuardedRunner() override;

    /// Works out how to run a command that has been allowed. Waits for a checkpoint if the command may write.
    /// A command on trial joins `trial`, or begins a new one if that is null.
    QFuture<Result<Launch>> prepare(const Action &action, const TrialPtr &trial);
    /// Works like prepare() for a check that the user runs on `trial`, in any mode. It needs no guarding, so
    /// the Shell can start it.
    QFuture<Result<Launch>> prepareCheck(const QString &line, const TrialPtr &trial);
    /// Starts the command `line` with a Launch from prepare(). The Shell owns the job.
    Result<ShellJob *> start(const QString &line, const Launch &launch);
    /// Finishes guarding `job` and returns notes for the model. Call this once for each job, when the job's
    /// tool call has its result.
    QStringList conclude(ShellJob *job, const Launch &launch);

    /// Returns the folder in which the next command can start, after this command has ended in `folder`.
    /// Empty if the next command could not see that folder.
    QString folderAfter(const Launch &launch, const QString &folder) const;

    /// Makes `port` of this machine lead to that port of a background job, for as long as the job runs.
    Result<void> forwardPort(const QString &jobId, quint16 port);
    /// Returns the first port that is forwarded to the job, or 0.
    quint16 forwardedPort(const QString &jobId) const { return m_jobNetworks.value(jobId).ports.value(0); }
    QFuture<HookRun> runHook(HookLaunch hook);

    /// Takes a checkpoint before a hook or an MCP call runs, so that its changes can be rewound. The future
    /// finishes when the hook or call may start; its value has no meaning.
    QFuture<bool> beginObserving(Place place);
    /// Queues the checkpoint after the hook or call. Call this once for each beginObserving().
    void endObserving(Place place);

    QString environmentFile() const { return m_parts.environmentFile; }
    /// Kills the draft's background jobs. Returns true if there were any.
    bool killJobsInDraft();

    /// Returns the mutex that lets only one agent at a time (the session or a subagent) run a command or an
    /// MCP call in the foreground.
    const AsyncMutex &foreground() const { return m_foregroundMutex; }

    /// Stops watching the protected paths among `changes`, since the user has approved writing them.
    void allowWrite(const ChangeSet &changes);

signals:
    void warned(const QString &text);

private:
    struct JobNetwork {
        NetworkPtr network; ///< Null for the network that the session's commands share.
        QList<quint16> ports;
    };

    ProcessSpec bashIn(const QString &folder, Confinement confinement) const;
    QStringList quarantineNewPaths();
    void checkBackgroundJobs();
    void checkpointAfter(const std::function<ScanResult(ChangeRecorder &)> &end, bool sandboxed);
    void watchFolders();

    Parts m_parts;
    AsyncMutex m_foregroundMutex;
    ProtectedPathMonitor m_monitor;
    std::optional<Launch> m_foreground;
    int m_sandboxedJobs = 0; ///< The number of sandboxed background jobs that can write.
    QList<QPointer<ShellJob>> m_jobsInDraft;
    QHash<QString, JobNetwork> m_jobNetworks; ///< The sandboxed jobs that are still running, by id.
    std::unique_ptr<QFileSystemWatcher> m_watcher;
};

} // namespace systole
