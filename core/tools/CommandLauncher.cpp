#include "core/tools/CommandLauncher.h"

#include "core/base/Async.h"
#include "core/git/GitSetup.h"
#include "core/permissions/PermissionChain.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

CommandLauncher::CommandLauncher(const Parts &parts)
    : m_parts(parts)
{
}

CommandLauncher::~CommandLauncher()
{
    m_parts.shell.killAll();
    if (const auto cutShort = std::exchange(m_foreground, std::nullopt);
        cutShort && cutShort->needsGuarding())
        setAsideWhatAppeared();
    checkBackgroundJobs();
    m_parts.checkpoints.run(&ChangeRecorder::endAll);
}

bool CommandLauncher::killJobsInDraft()
{
    m_jobsInDraft.removeIf([](const QPointer<ShellJob> &job) { return !job || job->hasEnded(); });
    const QList<QPointer<ShellJob>> jobs = std::exchange(m_jobsInDraft, {});
    for (ShellJob *job : jobs)
        m_parts.shell.kill(job);
    return !jobs.isEmpty();
}

QFuture<Result<CommandLauncher::Launch>> CommandLauncher::prepare(const Action &action)
{
    const Policy &policy = m_parts.policy;
    const bool sandboxed = action.reach != Reach::Outside;
    const bool writes = !onlyReads(policy, action) && (!sandboxed || policy.mode != PermissionMode::Plan);
    Launch launch{bashIn(action.folder, action.reach), action.reach, writes};
    if (!sandboxed && std::exchange(launch.bash.overlay, nullptr)
        && !QFileInfo(launch.bash.workingFolder).isDir())
        return readyFuture<Result<Launch>>(
            fail(ErrorKind::NotFound, u"The working directory exists only in the draft. Leave it first."_s));

    const auto confine = [launch, policy, action,
                          &confiner = m_parts.confiner](const ScanResult &checkpoint) -> Result<Launch> {
        confiner.guardAmong(checkpoint.hiddenEntries);
        const Confiner::Wish wish{.network = launch.reach == Reach::Network,
                                  .readOnly = !launch.writes,
                                  .maskedFolders = foldersToMask(policy, action)};
        const auto bash =
            launch.reach == Reach::Outside ? launch.bash : confiner.confine(launch.bash, policy, wish);
        if (!bash)
            return fail(bash);
        const bool changesProject = launch.writes && !bash->overlay;
        return Launch{*bash,
                      launch.reach,
                      launch.writes,
                      changesProject ? Tripwire::armedIn(policy.workFolders) : Tripwire(),
                      Confiner::masksFiles(*bash),
                      changesProject && checkpoint.failure ? checkpoint.failure->message : QString()};
    };
    if (!writes)
        return QtConcurrent::run(&m_parts.pool, confine, ScanResult());
    return m_parts.checkpoints.run(
        [confine](ChangeRecorder &recorder) { return confine(recorder.checkpoint()); });
}

Result<ShellJob *> CommandLauncher::start(const QString &line, const Launch &launch)
{
    checkBackgroundJobs();
    if (launch.writes && launch.place() == Place::Project)
        m_tripwire = launch.tripwire;
    const auto job = m_parts.shell.start(line, launch.bash);
    m_foreground = job ? std::optional(launch) : std::nullopt;
    if (job && launch.writes)
        m_parts.checkpoints.run(&ChangeRecorder::beginCommand, launch.place(),
                                launch.reach != Reach::Outside);
    return job;
}

QStringList CommandLauncher::conclude(ShellJob *job, const Launch &launch)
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
    QStringList notes = sandboxed ? setAsideWhatAppeared() : QStringList();
    m_tripwire.rearm();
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

QString CommandLauncher::folderAfter(const Launch &launch, const QString &folder) const
{
    QString inSandbox = m_parts.policy.hostPath(folder);
    if (launch.reach != Reach::Outside)
        return inSandbox;
    const bool nextCannotSeeIt =
        inSandbox != folder && m_parts.policy.sandbox.enabled && m_parts.confiner.check();
    return nextCannotSeeIt ? QString() : folder;
}

QFuture<bool> CommandLauncher::beginForeignWork()
{
    return m_parts.checkpoints.run([&confiner = m_parts.confiner](ChangeRecorder &recorder) {
        confiner.guardAmong(recorder.checkpoint().hiddenEntries);
        recorder.beginCommand(Place::Project, false);
        return true;
    });
}

void CommandLauncher::endForeignWork()
{
    m_tripwire.rearm();
    checkpointAfter([](ChangeRecorder &recorder) { return recorder.endCommand(Place::Project, false); },
                    false);
}

void CommandLauncher::expect(const ChangeSet &changes)
{
    for (const FileChange &change : changes)
        m_tripwire.excuse(change.path());
}

ProcessSpec CommandLauncher::bashIn(const QString &folder, Reach reach) const
{
    QStringList exports{m_parts.environmentFile};
    if (reach != Reach::Outside)
        exports.append(m_parts.confiner.environmentFile());
    ProcessSpec bash = m_parts.workspace.helper(u"bash"_s, ShellJob::bashArguments(exports));
    bash.workingFolder = folder;
    return bash;
}

QStringList CommandLauncher::setAsideWhatAppeared()
{
    QStringList notes;
    for (const QString &path : m_tripwire.tripped()) {
        emit warned(Tripwire::setAside(path));
        notes.append(
            u"A command in the sandbox may not make %1, so that was renamed. If it is needed, tell the user."_s
                .arg(path));
    }
    return notes;
}

/// A job may run for hours, in which the user may well run `git init`. So they are only told, if they are
/// there.
void CommandLauncher::checkBackgroundJobs()
{
    if (m_sandboxedJobs == 0 || m_foreground)
        return;
    if (!m_parts.policy.canAsk)
        setAsideWhatAppeared();
    for (const QString &path : m_tripwire.tripped())
        emit warned(tr("%1 appeared while a background job ran. Other programs will obey it, so delete it "
                       "unless it is yours.")
                        .arg(path));
    m_tripwire.rearm();
}

/// A command may clone a repository into the project, but not one that would have the user's git run a
/// program.
void CommandLauncher::checkpointAfter(const std::function<ScanResult(ChangeRecorder &)> &end, bool sandboxed)
{
    const auto vet = [end, sandboxed, &confiner = m_parts.confiner](ChangeRecorder &recorder) {
        QStringList warnings;
        for (const QString &path : confiner.guardAmong(end(recorder).hiddenEntries)) {
            if (sandboxed && path.endsWith(u"/.git") && !GitSetup::of(path.chopped(5)).isAsCloned)
                warnings.append(Tripwire::setAside(path));
        }
        return warnings;
    };
    whenFinished(m_parts.checkpoints.run(vet), this, [this](const QStringList &warnings) {
        for (const QString &warning : warnings)
            emit warned(warning);
    });
}

void CommandLauncher::watchFolders()
{
    if (m_sandboxedJobs == 0) {
        m_watcher.reset();
    } else if (!m_watcher) {
        m_watcher = std::make_unique<QFileSystemWatcher>(m_parts.policy.workFolders);
        connect(m_watcher.get(), &QFileSystemWatcher::directoryChanged, this,
                &CommandLauncher::checkBackgroundJobs);
    }
}

} // namespace systole
