#include "core/process/GuardedRunner.h"

#include "core/base/Async.h"
#include "core/base/Paths.h"
#include "core/git/GitSetup.h"
#include "core/permissions/CommandAccess.h"
#include "core/permissions/CommandAction.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/SandboxView.h"
#include "core/platform/Files.h"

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

QFuture<Result<Launch>> GuardedRunner::prepare(const Action &action, const TrialPtr &trial)
{
    const Policy &policy = m_parts.policy;
    const bool sandboxed = action.confinement != Confinement::Outside;
    const bool isOnTrial = action.place == Place::Trial;
    const CommandTrust trust = !sandboxed ? CommandTrust::Outside
        : isTrusted(policy, action)       ? CommandTrust::Sandboxed
                                          : CommandTrust::None;
    Launch launch{.bash = bashIn(action.folder, action.confinement),
                  .confinement = action.confinement,
                  .trust = trust,
                  .writes = !onlyReads(policy, action)
                      && (!sandboxed || isOnTrial || policy.mode != PermissionMode::Plan),
                  .trial = isOnTrial ? trial : nullptr,
                  .setup = {m_parts.shell.variables().scriptFor(trust)}};
    // A command such as `cat a > b` may write real files only because its text says all that it does. With a
    // trial's PATH, that would not be so.
    if (trust == CommandTrust::None && launch.writes && action.place == Place::Project)
        launch.setup = {};
    if (sandboxed && (action.place == Place::Draft) != bool(launch.bash.overlay)
        && action.place != Place::Project)
        return readyFuture<Result<Launch>>(
            fail(ErrorKind::Conflict,
                 u"Not run: the session has entered or left draft mode since it was allowed."_s));
    if (!sandboxed && std::exchange(launch.bash.overlay, nullptr)
        && !QFileInfo(launch.bash.workingFolder).isDir())
        return readyFuture<Result<Launch>>(
            fail(ErrorKind::NotFound, u"The working directory exists only in the draft. Leave it first."_s));

    const auto complete = [launch, policy, action, &sandbox = m_parts.sandbox,
                           &functions = m_parts.functions](const ScanResult &checkpoint) {
        return launch.completed({action, policy, sandbox, functions}, checkpoint);
    };
    // A trial needs no checkpoint: the old files stay below its overlay.
    if (!launch.writes || isOnTrial)
        return QtConcurrent::run(&m_parts.pool, complete, ScanResult());
    return m_parts.checkpoints.run(
        [complete, sandboxed, &sandbox = m_parts.sandbox](ChangeRecorder &recorder) {
            const ScanResult checkpoint =
                sandboxed ? recorder.checkpoint() : recorder.checkpointBeforeUnconfined();
            sandbox.protectPaths(recorder.takeHiddenEntries());
            return complete(checkpoint);
        });
}

QFuture<Result<Launch>> GuardedRunner::prepareCheck(const QString &line, const TrialPtr &trial)
{
    // The user has chosen the command, but the code that it runs is still under review.
    const Launch launch{.bash = bashIn(m_parts.workspace.root(), Confinement::Sandbox),
                        .trial = trial,
                        .setup = {m_parts.shell.variables().scriptFor(CommandTrust::None)}};
    Policy policy = m_parts.policy;
    policy.sandbox.allowsUnsandboxed = false;
    return QtConcurrent::run(&m_parts.pool, [launch, line, policy, parts = m_parts] {
        const Action action =
            examineCommand({.tool = u"Bash"_s,
                            .kind = Action::Kind::Command,
                            .folder = parts.workspace.root(),
                            .place = Place::Trial},
                           line, policy, parts.workspace,
                           {std::bind_front(&SessionSandbox::check, &parts.sandbox), [] { return true; }});
        return launch.completed({action, policy, parts.sandbox, parts.functions}, {});
    });
}

Result<ShellJob *> GuardedRunner::start(const QString &line, const Launch &launch)
{
    checkBackgroundJobs();
    if (launch.writes && launch.place == Place::Project)
        m_monitor = launch.monitor;

    auto gateway = launch.network ? NetworkGateway::open(launch.network) : std::unique_ptr<NetworkGateway>();
    ShellJob::Setup setup = launch.setup;
    setup.reportsVariables |= ShellVariables::mayChangeIn(line);
    const auto job = gateway ? m_parts.shell.start(line, launch.bash, setup) : fail(gateway);
    m_foreground = job ? std::optional(launch) : std::nullopt;
    if (job && *gateway)
        gateway->release()->setParent(*job);
    if (job && launch.confinement != Confinement::Outside) {
        JobNetwork &known = m_jobNetworks[(*job)->id()];
        known.network = launch.network ? launch.network->network : nullptr;
        if (launch.network && launch.network->forwardedPort > 0)
            known.ports.append(launch.network->forwardedPort);
        connect(*job, &QObject::destroyed, this, [this, id = (*job)->id()] { m_jobNetworks.remove(id); });
    }
    if (job && launch.needsCheckpoints())
        m_parts.checkpoints.run(&ChangeRecorder::beginCommand, launch.place,
                                launch.confinement != Confinement::Outside);
    return job;
}

QStringList GuardedRunner::conclude(ShellJob *job, const Launch &launch)
{
    m_foreground.reset();
    if (launch.place == Place::Draft && !job->hasEnded())
        m_jobsInDraft.append(job);
    const auto *gateway = job->findChild<NetworkGateway *>();
    QStringList notes = gateway ? gateway->refusals() : QStringList();
    if (!launch.needsCheckpoints()) {
        checkBackgroundJobs();
        return notes;
    }

    const bool sandboxed = launch.needsGuarding();
    const Place place = launch.place;
    notes += sandboxed ? quarantineNewPaths() : QStringList();
    m_monitor.refresh();
    checkpointAfter([place, stillRuns = !job->hasEnded()](
                        ChangeRecorder &recorder) { return recorder.endCommand(place, stillRuns); },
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
    const Policy &policy = m_parts.policy;
    const QString onHost = launch.confinement == Confinement::Outside ? folder : policy.hostPath(folder);
    const bool nextCanSeeIt = isWithinAny(onHost, policy.workFolders + policy.readableFolders + launch.view)
        || policy.isInPrivateTmp(onHost) || !policy.sandbox.enabled || !m_parts.sandbox.check();
    return nextCanSeeIt ? onHost : QString();
}

Result<void> GuardedRunner::forwardPort(const QString &jobId, quint16 port)
{
    ShellJob *job = m_parts.shell.backgroundJob(jobId);
    if (!job)
        return fail(ErrorKind::NotFound, tr("That job has ended."));
    const auto known = m_jobNetworks.find(jobId);
    if (known == m_jobNetworks.end() || known->ports.contains(port))
        return {};
    const auto network = known->network ? known->network : m_parts.sandbox.sharedNetwork();
    auto gateway = network ? NetworkGateway::open(std::make_shared<const CommandNetwork>(CommandNetwork{
                                 .network = *network, .proxy = FileDescriptor(), .forwardedPort = port}))
                           : fail(network);
    if (!gateway)
        return fail(ErrorKind::Unavailable,
                    tr("Port %1 of this machine is in use, so it cannot lead to the job.").arg(port));
    gateway->release()->setParent(job);
    known->ports.append(port);
    return {};
}

QFuture<GuardedRunner::HookRun> GuardedRunner::runHook(HookLaunch hook)
{
    const Policy &policy = m_parts.policy;
    const bool sandboxed = hook.isFromProject && policy.sandbox.enabled;
    if (hook.mayExport && makePrivateFolder(QFileInfo(m_parts.environmentFile).path()))
        hook.process.environment.insert(
            u"CLAUDE_ENV_FILE"_s, sandboxed ? m_parts.sandbox.environmentFile() : m_parts.environmentFile);

    using Ready = std::pair<Result<ProcessSpec>, ProtectedPathMonitor>;
    const auto wrapHook = [hook, policy, &sandbox = m_parts.sandbox] {
        // An async hook is not monitored, because the user and the agent keep creating files while it runs.
        const bool isMonitored = hook.isAwaited && !hook.process.overlay;
        return Ready{sandbox.wrap(hook.process, policy,
                                  {.readOnly = policy.mode == PermissionMode::Plan,
                                   .mayExport = hook.mayExport,
                                   .view = sandboxView(policy)}),
                     isMonitored ? ProtectedPathMonitor::snapshot(policy.workFolders)
                                 : ProtectedPathMonitor()};
    };
    const auto run = [this, options = hook.options](const Ready &ready) {
        const Result<ProcessSpec> &process = ready.first;
        if (!process)
            return readyFuture(HookRun{
                fail(process.error().kind,
                     tr("A project's hooks run only in the sandbox. %1").arg(process.error().message))});
        return mapFuture(runProcess(*process, options, this), this,
                         [monitor = ready.second](const Result<ProcessOutput> &output) {
                             HookRun finished{output};
                             std::ranges::transform(monitor.newPaths(), std::back_inserter(finished.warnings),
                                                    ProtectedPathMonitor::quarantine);
                             return finished;
                         });
    };
    return sandboxed ? chainFuture(QtConcurrent::run(&m_parts.pool, wrapHook), this, run)
                     : run({hook.process, {}});
}

QFuture<bool> GuardedRunner::beginObserving(Place place)
{
    return m_parts.checkpoints.run([place, &sandbox = m_parts.sandbox](ChangeRecorder &recorder) {
        recorder.checkpointBeforeUnconfined();
        sandbox.protectPaths(recorder.takeHiddenEntries());
        recorder.beginCommand(place, false);
        return true;
    });
}

void GuardedRunner::endObserving(Place place)
{
    // While a subagent's command runs, a new path may have been created by that command.
    if (!m_foreground)
        m_monitor.refresh();
    checkpointAfter([place](ChangeRecorder &recorder) { return recorder.endCommand(place, false); }, false);
}

void GuardedRunner::allowWrite(const ChangeSet &changes)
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
    const SettingsVariables &variables = m_parts.policy.variables;
    addVariables(bash.environment,
                 confinement == Confinement::Outside && m_parts.policy.sandbox.enabled ? variables.own
                                                                                       : variables.all());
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

/// A background job may run for hours, during which the user may well run `git init`. So a new protected path
/// only causes a warning, unless there is no user to warn.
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

/// A command may clone a repository into the project. The repository is quarantined if it would make the
/// user's git run a program.
void GuardedRunner::checkpointAfter(const std::function<ScanResult(ChangeRecorder &)> &end, bool sandboxed)
{
    const auto vet = [end, sandboxed, &sandbox = m_parts.sandbox](ChangeRecorder &recorder) {
        QStringList warnings;
        end(recorder);
        for (const QString &path : sandbox.protectPaths(recorder.takeHiddenEntries())) {
            if (sandboxed && path.endsWith(u"/.git") && !GitSetup::of(path.chopped(5)).hasDefaultConfig)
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
