#include "core/hooks/HookRunner.h"

#include "core/base/Async.h"
#include "core/base/Json.h"
#include "core/hooks/HttpHook.h"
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

HookRunner::HookRunner(const HookRunner &other, const Parts &parts)
    : m_hooks(other.m_hooks)
    , m_askModel(other.m_askModel)
    , m_session(other.m_session)
    , m_parts(parts)
    , m_model(other.m_model)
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
    // A prompt's hooks may build on what the session's start has set up.
    const auto earlier =
        call.event == HookEvent::UserPromptSubmit ? m_sessionStart : readyFuture(HookOutcome());
    auto outcome = chainFuture(earlier, this, [=, this](const HookOutcome &) {
        // Like a tool call, a hook waits while the session enters or leaves its draft.
        return chainFuture(m_parts.activity.whenAllowed(Activity::Work::ToolCalls), this,
                           [=, this](bool) { return runMatching(call, stop); });
    });
    if (call.event == HookEvent::SessionStart)
        m_sessionStart = outcome;
    return outcome;
}

QFuture<HookOutcome> HookRunner::runMatching(const HookCall &call, const std::stop_token &stop)
{
    // The draft could not be mounted, and a hook must not write to the real project instead.
    if (m_parts.policy.mode == PermissionMode::Draft && m_parts.workspace.place() == Place::Project)
        return readyFuture(HookOutcome());
    QList<QFuture<HookOutcome>> awaited;
    QList<HookSettings> started;
    m_asyncRuns.removeIf([](const QFuture<HookOutcome> &each) { return each.isFinished(); });
    for (const Hook &hook : std::as_const(m_hooks)) {
        const HookSettings &settings = hook.settings();
        if (!hook.matches(call) || stop.stop_requested()
            || std::ranges::any_of(started, std::bind_front(&HookSettings::doesSameAs, &settings)))
            continue;
        started.append(settings);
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
    QMap<QString, QString> folders = hook.variables;
    folders.insert(u"CLAUDE_PROJECT_DIR"_s, workspace.root());
    // A hook with arguments runs without a shell, so the placeholders have to be replaced here.
    QStringList words = QStringList{hook.command} + hook.arguments.value_or(QStringList());
    for (const auto &[name, value] : folders.asKeyValueRange())
        words.replaceInStrings(u"${%1}"_s.arg(name), value);
    // The shell is bash, because most hooks are written on systems where sh is bash.
    ProcessSpec spec = hook.arguments ? workspace.process(words.first(), words.sliced(1))
                                      : workspace.helper(u"bash"_s, {u"-c"_s, hook.command});
    const SettingsVariables &variables = m_parts.policy.variables;
    addVariables(spec.environment, hook.fromProject ? variables.all() : variables.own);
    addVariables(spec.environment, folders);
    return spec;
}

QFuture<HookOutcome> HookRunner::runOne(const HookSettings &hook, const QByteArray &input,
                                        const std::stop_token &stop)
{
    const int number = ++m_runs;
    emit started({number, hook.event, hook.statusMessage.isEmpty() ? hook.label() : hook.statusMessage});
    return mapFuture(runOfItsType(hook, input, stop), this, [this, number](const Ended &ended) {
        const HookOutcome &outcome = ended.outcome;
        emit finished({number, ended.hasRun && !outcome.failed && outcome.objections.isEmpty(), ended.output,
                       outcome.messages});
        return outcome;
    });
}

QFuture<HookRunner::Ended> HookRunner::runOfItsType(const HookSettings &hook, const QByteArray &input,
                                                    const std::stop_token &stop)
{
    if (hook.type == HookSettings::Type::Prompt)
        return mapFuture(m_askModel(hook, input, stop), this, [hook](const Result<QString> &answer) {
            return Ended{HookOutcome::ofVerdict(hook, answer), answer ? *answer : answer.error().message,
                         answer.has_value()};
        });
    if (hook.type == HookSettings::Type::Http)
        return mapFuture(runHttpHook(hook, input, processFor(hook).environment,
                                     m_network ? *m_network : m_network.emplace(), stop),
                         this, std::bind_front(endedWith, hook));
    const RunOptions options{.input = input,
                             .maxOutputBytes = maxOutputBytes,
                             .timeout = hook.timeout,
                             .stop = stop,
                             .watched = true};
    const GuardedRunner::HookLaunch launch{processFor(hook), options, hook.fromProject,
                                           hook.event == HookEvent::SessionStart, !hook.async};
    return mapFuture(m_parts.runner.runHook(launch), this, [hook](const GuardedRunner::HookRun &run) {
        Ended ended = endedWith(hook, run.output);
        ended.outcome.messages += run.warnings;
        if (hook.fromProject && ended.output.contains(u"Read-only file system"))
            ended.outcome.messages.append(
                tr("A project's hook runs in the sandbox, where it cannot write to .git, .claude, .systole "
                   "or outside the project. If you trust it with that, move it to your own settings."));
        return ended;
    });
}

HookRunner::Ended HookRunner::endedWith(const HookSettings &hook, const Result<ProcessOutput> &run)
{
    return {HookOutcome::of(hook, run),
            run ? plainTerminalText(QByteArray(run->standardOutput + run->standardError).right(maxShownBytes))
                : run.error().message,
            run.has_value()};
}

} // namespace systole
