#include "core/hooks/HookRunner.h"

#include "core/base/Async.h"
#include "core/base/Json.h"
#include "core/process/OutputCapture.h"

#include <QTimer>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxOutputBytes = 16 << 20;
constexpr qsizetype maxShownBytes = 10'000;
constexpr std::chrono::seconds asyncGrace(3);

/// Merges the outcomes in the order of the hooks, so that the result does not depend on which hook finishes
/// first.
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

bool HookRunner::guardsTool(const QString &tool) const
{
    return std::ranges::any_of(m_hooks, [&tool](const Hook &hook) {
        return hook.settings().event == HookEvent::PreToolUse && hook.matchesSubject(tool);
    });
}

bool HookRunner::watchesTool(const QString &tool) const
{
    return std::ranges::any_of(m_hooks, [&tool](const Hook &hook) {
        const HookEvent event = hook.settings().event;
        return event >= HookEvent::PreToolUse && event <= HookEvent::PostToolUseFailure
            && hook.matchesSubject(tool);
    });
}

bool HookRunner::matchesAny(const HookCall &call) const
{
    return std::ranges::any_of(m_hooks, [&call](const Hook &hook) { return hook.matches(call); });
}

QFuture<HookOutcome> HookRunner::run(const HookCall &call, const std::stop_token &stop)
{
    if (!matchesAny(call))
        return readyFuture(HookOutcome());
    // Like a tool call, a hook waits while the session enters or leaves its draft.
    return chainFuture(m_parts.activity.whenAllowed(Activity::Work::ToolCalls), this,
                       [=, this](bool) { return runMatching(call, stop); });
}

QFuture<HookOutcome> HookRunner::runMatching(const HookCall &call, const std::stop_token &stop)
{
    // The draft could not be mounted, and a hook must not write to the real project instead.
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
    if (!matchesAny(call))
        return readyFuture(HookOutcome());
    const Place place = m_parts.workspace.place();
    return chainFuture(m_parts.runner.beginObserving(place), this, [=, this](bool) {
        return mapFuture(run(call, stop), this, [this, place](const HookOutcome &outcome) {
            m_parts.runner.endObserving(place);
            return outcome;
        });
    });
}

QFuture<HookOutcome> HookRunner::close(const QString &reason)
{
    const QFuture<HookOutcome> sessionEndHooks = run(HookCall::sessionEnd(reason));
    const Promise<HookOutcome> others;
    gather(m_asyncRuns, {}, others, this);
    QTimer::singleShot(asyncGrace, this, [others] { others.resolve({}); });
    const Promise<HookOutcome> all;
    gather({sessionEndHooks, others.future()}, {}, all, this);
    return all.future();
}

QByteArray HookRunner::inputFor(const HookCall &call) const
{
    QJsonObject fields = call.fields;
    fields.insert(u"session_id", m_session.id);
    fields.insert(u"prompt_id", m_promptId);
    if (call.event == HookEvent::SessionStart)
        fields.insert(u"model", m_model);
    fields.insert(u"transcript_path", m_session.transcriptPath);
    fields.insert(u"cwd", m_parts.shell.folder());
    fields.insert(u"hook_event_name", hookEventNames.name(call.event));
    fields.insert(u"permission_mode", permissionModeNames.name(m_parts.policy.mode));
    return toJson(fields) + '\n';
}

ProcessSpec HookRunner::processFor(const HookSettings &hook) const
{
    const WorkspaceView &workspace = m_parts.workspace;
    // A hook with arguments runs without a shell, so the placeholder has to be replaced here.
    QStringList words = QStringList{hook.command} + hook.arguments.value_or(QStringList());
    words.replaceInStrings(u"${CLAUDE_PROJECT_DIR}", workspace.root());
    // The shell is bash, because most hooks are written on systems where sh is bash.
    ProcessSpec spec = hook.arguments ? workspace.process(words.first(), words.sliced(1))
                                      : workspace.helper(u"bash"_s, {u"-c"_s, hook.command});
    spec.environment.insert(u"CLAUDE_PROJECT_DIR"_s, workspace.root());
    return spec;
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
    const GuardedRunner::HookLaunch launch{processFor(hook), options, hook.fromProject,
                                           hook.event == HookEvent::SessionStart, !hook.async};
    return mapFuture(
        m_parts.runner.runHook(launch), this, [this, hook, number](const GuardedRunner::HookRun &ended) {
            const Result<ProcessOutput> &run = ended.output;
            HookOutcome outcome = HookOutcome::of(hook, run);
            outcome.messages += ended.warnings;
            const QString output = run
                ? plainTerminalText(QByteArray(run->standardOutput + run->standardError).right(maxShownBytes))
                : run.error().message;
            emit finished(
                {number, run && !outcome.failed && outcome.objections.isEmpty(), output, outcome.messages});
            return outcome;
        });
}

} // namespace systole
