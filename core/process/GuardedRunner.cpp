#include "core/process/GuardedRunner.h"

#include "core/base/Async.h"
#include "core/git/GitSetup.h"
#include "core/permissions/PermissionChain.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

GuardedRunner::GuardedRunner(const Parts &parts)
    : m_parts(parts)
{
}

GuardedRunner::~GuardedRunner()
{
    m_parts.shell.killAll();
    if (const auto cutShort = std::exchange(m_foreground, std::nullopt);
        cutShort && cutShort->needsGuarding())
        quarantineNewPaths();
    checkBackgroundJobs();
    m_parts.checkpoints.run(&ChangeRecorder::endAll);
}

bool GuardedRunner::killJobsInDraft()
{
    m_jobsInDraft.removeIf([](const QPointer<ShellJob> &job) { return !job || job->hasEnded(); });
    const QList<QPointer<ShellJob>> jobs = std::exchange(m_jobsInDraft, {});
    for (ShellJob *job : jobs)
        m_parts.shell.kill(job);
    return !jobs.isEmpty();
}

QFuture<Result<GuardedRunner::Launch>> GuardedRunner::prepare(const Action &action)
{
    const Policy &policy = m_parts.policy;
    const bool sandboxed = action.confinement != Confinement::Outside;
    const bool writes = !onlyReads(policy, action) && (!sandboxed || policy.mode != PermissionMode::Plan);
    Launch launch{bashIn(action.folder, action.confinement), action.confinement, writes};
    if (!sandboxed && std::exchange(launch.bash.overlay, nullptr)
        && !QFileInfo(launch.bash.workingFolder).isDir())
        return readyFuture<Result<Launch>>(
            fail(ErrorKind::NotFound, u"The working directory exists only in the draft. Leave it first."_s));

    const auto wrap = [launch, policy, action,
                       &sandbox = m_parts.sandbox](const ScanResult &checkpoint) -> Result<Launch> {
        sandbox.protectPaths(checkpoint.hiddenEntries);
        const SessionSandbox::Options options{.network = launch.confinement == Confinement::Network,
                                              .readOnly = !launch.writes,
                                              .maskedFolders = foldersToMask(policy, action)};
        const auto bash = launch.confinement == Confinement::Outside
            ? launch.bash
            : sandbox.wrap(launch.bash, policy, options);
        if (!bash)
            return fail(bash);
        const bool changesProject = launch.writes && !bash->overlay;
        return Launch{*bash,
                      launch.confinement,
                      launch.writes,
                      changesProject ? ProtectedPathMonitor::snapshot(policy.workFolders)
                                     : ProtectedPathMonitor(),
                      SessionSandbox::masksFiles(*bash),
                      changesProject && checkpoint.failure ? checkpoint.failure->message : QString()};
    };
    if (!writes)
        return QtConcurrent::run(&m_parts.pool, wrap, ScanResult());
    return m_parts.checkpoints.run([wrap](ChangeRecorder &recorder) { return wrap(recorder.checkpoint()); });
}

Result<ShellJob *> GuardedRunner::start(const QString &line, const Launch &launch)
{
    checkBackgroundJobs();
    if (launch.writes && launch.place() == Place::Project)
        m_monitor = launch.monitor;
    const auto job = m_parts.shell.start(line, launch.bash);
    m_foreground = job ? std::optional(launch) : std::nullopt;
    if (job && launch.writes)
        m_parts.checkpoints.run(&ChangeRecorder::beginCommand, launch.place(),
                                launch.confinement != Confinement::Outside);
    return job;
}

QStringList GuardedRunner::conclude(ShellJob *job, const Launch &launch)
{
    m_foreground.reset();
    if (launch.place() == Place::Draft && !job->hasEnded())
        m_jobsInDraft.append(job);
    if (!launch.writes) {
        checkBackgroundJobs();
        return {};
    }

    const bool sandboxed = launch.needsGuarding();
    const Place place = launch.place();
    QStringList notes = sandboxed ? quarantineNewPaths() : QStringList();
    m_monitor.refresh();
    checkpointAfter([place, goesOn = !job->hasEnded()](
                        ChangeRecorder &recorder) { return recorder.endCommand(place, goesOn); },
                    sandboxed);
    if (!job->hasEnded()) {
        m_sandboxedJobs += sandboxed ? 1 : 0;
        watchFolders();
        connect(job, &ShellJob::ended, this, [this, sandboxed, place] {
            checkBackgroundJobs();
            m_sandboxedJobs -= sandboxed ? 1 : 0;
            watchFolders();
            checkpointAfter([place](ChangeRecorder &recorder) { return recorder.endJob(place); },
                            sandboxed && !m_parts.policy.canAsk);
        });
    }
    return notes;
}

QString GuardedRunner::folderAfter(const Launch &launch, const QString &folder) const
{
    QString inSandbox = m_parts.policy.hostPath(folder);
    if (launch.confinement != Confinement::Outside)
        return inSandbox;
    const bool nextCannotSeeIt =
        inSandbox != folder && m_parts.policy.sandbox.enabled && m_parts.sandbox.check();
    return nextCannotSeeIt ? QString() : folder;
}

QFuture<bool> GuardedRunner::beginMcpCall()
{
    return m_parts.checkpoints.run([&sandbox = m_parts.sandbox](ChangeRecorder &recorder) {
        sandbox.protectPaths(recorder.checkpoint().hiddenEntries);
        recorder.beginCommand(Place::Project, false);
        return true;
    });
}

void GuardedRunner::endMcpCall()
{
    m_monitor.refresh();
    checkpointAfter([](ChangeRecorder &recorder) { return recorder.endCommand(Place::Project, false); },
                    false);
}

void GuardedRunner::expect(const ChangeSet &changes)
{
    for (const FileChange &change : changes)
        m_monitor.allow(change.path());
}

ProcessSpec GuardedRunner::bashIn(const QString &folder, Confinement confinement) const
{
    QStringList exports{m_parts.environmentFile};
    if (confinement != Confinement::Outside)
        exports.append(m_parts.sandbox.environmentFile());
    ProcessSpec bash = m_parts.workspace.helper(u"bash"_s, ShellJob::bashArguments(exports));
    bash.workingFolder = folder;
    return bash;
}

QStringList GuardedRunner::quarantineNewPaths()
{
    QStringList notes;
    for (const QString &path : m_monitor.newPaths()) {
        emit warned(ProtectedPathMonitor::quarantine(path));
        notes.append(
            u"A command in the sandbox may not make %1, so that was renamed. If it is needed, tell the user."_s
                .arg(path));
    }
    return notes;
}

/// A job may run for hours, in which the user may well run `git init`. So they are only told, if they are
/// there.
void GuardedRunner::checkBackgroundJobs()
{
    if (m_sandboxedJobs == 0 || m_foreground)
        return;
    if (!m_parts.policy.canAsk)
        quarantineNewPaths();
    for (const QString &path : m_monitor.newPaths())
        emit warned(tr("%1 appeared while a background job ran. Other programs will obey it, so delete it "
                       "unless it is yours.")
                        .arg(path));
    m_monitor.refresh();
}

/// A command may clone a repository into the project, but not one that would have the user's git run a
/// program.
void GuardedRunner::checkpointAfter(const std::function<ScanResult(ChangeRecorder &)> &end, bool sandboxed)
{
    const auto vet = [end, sandboxed, &sandbox = m_parts.sandbox](ChangeRecorder &recorder) {
        QStringList warnings;
        for (const QString &path : sandbox.protectPaths(end(recorder).hiddenEntries)) {
            if (sandboxed && path.endsWith(u"/.git") && !GitSetup::of(path.chopped(5)).isAsCloned)
                warnings.append(ProtectedPathMonitor::quarantine(path));
        }
        return warnings;
    };
    whenFinished(m_parts.checkpoints.run(vet), this, [this](const QStringList &warnings) {
        for (const QString &warning : warnings)
            emit warned(warning);
    });
}

void GuardedRunner::watchFolders()
{
    if (m_sandboxedJobs == 0) {
        m_watcher.reset();
    } else if (!m_watcher) {
        m_watcher = std::make_unique<QFileSystemWatcher>(m_parts.policy.workFolders);
        connect(m_watcher.get(), &QFileSystemWatcher::directoryChanged, this,
                &GuardedRunner::checkBackgroundJobs);
    }
}

} // namespace systole
