#include "core/hooks/HookRunner.h"

#include "core/base/Async.h"
#include "core/base/Json.h"
#include "core/platform/Files.h"
#include "core/process/OutputCapture.h"
#include "core/process/ProtectedPathMonitor.h"

#include <QFileInfo>
#include <QTimer>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxOutputBytes = 16 << 20;
constexpr qsizetype maxShownBytes = 10'000;
constexpr std::chrono::seconds asyncGrace(3);

/// Adds up the outcomes in the order of the hooks, so that the sum does not depend on which was quickest.
void gather(QList<QFuture<HookOutcome>> runs, const HookOutcome &sum, const Promise<HookOutcome> &promise,
            QObject *context)
{
    if (runs.isEmpty()) {
        promise.resolve(sum);
        return;
    }
    const QFuture<HookOutcome> first = runs.takeFirst();
    whenFinished(first, context, [=](const HookOutcome &outcome) {
        gather(runs, HookOutcome(sum) += outcome, promise, context);
    });
}

} // namespace

HookRunner::HookRunner(const QList<Hook> &hooks, const SessionFacts &session, const Parts &parts)
    : m_hooks(hooks)
    , m_session(session)
    , m_parts(parts)
{
}

bool HookRunner::has(HookEvent event) const
{
    return std::ranges::any_of(m_hooks, [event](const Hook &hook) { return hook.settings().event == event; });
}

bool HookRunner::watchesTool(const QString &tool) const
{
    return std::ranges::any_of(m_hooks, [&tool](const Hook &hook) {
        const HookEvent event = hook.settings().event;
        return event >= HookEvent::PreToolUse && event <= HookEvent::PostToolUseFailure
            && hook.matchesSubject(tool);
    });
}

QFuture<HookOutcome> HookRunner::run(const HookCall &call, const std::stop_token &stop)
{
    // The draft could not be mounted, and a hook must not write to the project in its place.
    if (m_parts.policy.mode == PermissionMode::Draft && m_parts.workspace.place() == Place::Project)
        return readyFuture(HookOutcome());
    QList<QFuture<HookOutcome>> awaited;
    QList<QStringList> commands;
    m_asyncRuns.removeIf([](const QFuture<HookOutcome> &each) { return each.isFinished(); });
    for (const Hook &hook : std::as_const(m_hooks)) {
        const HookSettings &settings = hook.settings();
        const QStringList command =
            QStringList{settings.command} + settings.arguments.value_or(QStringList());
        if (!hook.matches(call) || commands.contains(command) || stop.stop_requested())
            continue;
        commands.append(command);
        const QFuture<HookOutcome> outcome =
            runOne(settings, inputFor(call), settings.async ? std::stop_token() : stop);
        (settings.async ? m_asyncRuns : awaited).append(outcome);
    }
    const Promise<HookOutcome> promise;
    gather(awaited, {}, promise, this);
    return promise.future();
}

QFuture<HookOutcome> HookRunner::runObserved(const HookCall &call, const std::stop_token &stop)
{
    if (std::ranges::none_of(m_hooks, [&call](const Hook &hook) { return hook.matches(call); }))
        return readyFuture(HookOutcome());
    const Promise<HookOutcome> promise;
    whenFinished(m_parts.checkpoints.run(&ChangeRecorder::checkpoint), this,
                 [=, this](const ScanResult &checkpoint) {
                     m_parts.sandbox.protectPaths(checkpoint.hiddenEntries);
                     const Place place = m_parts.workspace.place();
                     m_parts.checkpoints.run(&ChangeRecorder::beginCommand, place, false);
                     whenFinished(run(call, stop), this, [this, promise, place](const HookOutcome &outcome) {
                         m_parts.checkpoints.run(&ChangeRecorder::endCommand, place, false);
                         promise.resolve(outcome);
                     });
                 });
    return promise.future();
}

QFuture<HookOutcome> HookRunner::close(const QString &reason)
{
    const QFuture<HookOutcome> ending = run(HookCall::sessionEnd(reason));
    const Promise<HookOutcome> others;
    gather(m_asyncRuns, {}, others, this);
    QTimer::singleShot(asyncGrace, this, [others] { others.resolve({}); });
    const Promise<HookOutcome> all;
    gather({ending, others.future()}, {}, all, this);
    return all.future();
}

QByteArray HookRunner::inputFor(const HookCall &call) const
{
    QJsonObject fields = call.fields;
    fields.insert(u"session_id", m_session.id);
    fields.insert(u"transcript_path", m_session.transcriptPath);
    fields.insert(u"cwd", m_parts.shell.folder());
    fields.insert(u"hook_event_name", hookEventNames.name(call.event));
    fields.insert(u"permission_mode", permissionModeNames.name(m_parts.policy.mode));
    return toJson(fields) + '\n';
}

QFuture<Result<ProcessSpec>> HookRunner::processFor(const HookSettings &hook) const
{
    const WorkspaceView &workspace = m_parts.workspace;
    // With arguments no shell runs, so the placeholder has to be replaced here.
    QStringList words = QStringList{hook.command} + hook.arguments.value_or(QStringList());
    words.replaceInStrings(u"${CLAUDE_PROJECT_DIR}", workspace.root());
    // The shell is bash, since hooks are mostly written where sh is bash.
    ProcessSpec spec = hook.arguments ? workspace.process(words.first(), words.sliced(1))
                                      : workspace.helper(u"bash"_s, {u"-c"_s, hook.command});
    spec.environment.insert(u"CLAUDE_PROJECT_DIR"_s, workspace.root());
    const bool confined = hook.fromProject && m_parts.policy.sandbox.enabled;
    const bool mayExport = hook.event == HookEvent::SessionStart;
    if (mayExport && makePrivateFolder(QFileInfo(m_session.environmentFile).path()))
        spec.environment.insert(u"CLAUDE_ENV_FILE"_s,
                                confined ? m_parts.sandbox.environmentFile() : m_session.environmentFile);
    if (!confined)
        return readyFuture<Result<ProcessSpec>>(spec);

    const SessionSandbox::Options options{.readOnly = m_parts.policy.mode == PermissionMode::Plan,
                                          .mayExport = mayExport};
    return QtConcurrent::run(&m_parts.pool, &SessionSandbox::wrap, &m_parts.sandbox, spec, m_parts.policy,
                             options);
}

QFuture<HookOutcome> HookRunner::runOne(const HookSettings &hook, const QByteArray &input,
                                        const std::stop_token &stop)
{
    const int number = ++m_runs;
    emit started({number, hook.event, hook.statusMessage.isEmpty() ? hook.command : hook.statusMessage});
    const RunOptions options{.input = input,
                             .maxOutputBytes = maxOutputBytes,
                             .timeout = hook.timeout,
                             .stop = stop,
                             .watched = true};
    // While an async hook runs, the user and the agent go on making files.
    const bool isGuarded = hook.fromProject && m_parts.policy.sandbox.enabled && !hook.async
        && m_parts.workspace.place() == Place::Project;
    const ProtectedPathMonitor monitor =
        isGuarded ? ProtectedPathMonitor::snapshot(m_parts.policy.workFolders) : ProtectedPathMonitor();
    const Promise<Result<ProcessOutput>> ran;
    whenFinished(processFor(hook), this, [this, ran, options](const Result<ProcessSpec> &spec) {
        if (spec)
            whenFinished(runProcess(*spec, options, this), this,
                         [ran](const Result<ProcessOutput> &run) { ran.resolve(run); });
        else
            ran.resolve(fail(spec.error().kind,
                             tr("A project's hooks run only in the sandbox. %1").arg(spec.error().message)));
    });
    return mapFuture(ran.future(), this, [this, hook, number, monitor](const Result<ProcessOutput> &run) {
        HookOutcome outcome = HookOutcome::of(hook, run);
        for (const QString &path : monitor.newPaths())
            outcome.messages.append(ProtectedPathMonitor::quarantine(path));
        const QString output = run
            ? plainTerminalText(QByteArray(run->standardOutput + run->standardError).right(maxShownBytes))
            : run.error().message;
        emit finished(
            {number, run && !outcome.failed && outcome.objections.isEmpty(), output, outcome.messages});
        return outcome;
    });
}

} // namespace systole
