#include "core/team/TeammateRun.h"

#include "core/base/Resources.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxHookObjections = 8;

QList<Message> notesOnWaking(const QList<MessagePtr> &messages, const TeammateStatus &status)
{
    QList<Message> notes;
    const bool wasIdle = status.state != TeammateStatus::State::Working;
    if (wasIdle && !messages.isEmpty() && messages.last()->author != Author::Model)
        notes.append(
            noteToModel(u"You are asked to take up your task again. Your draft still holds your changes."_s));
    const auto ranACommand = [](const MessagePtr &message) {
        return std::ranges::count(message->toolCalls(), u"Bash"_s, &ToolCall::name) > 0;
    };
    if ((wasIdle || !status.attempt) && std::ranges::any_of(messages, ranACommand))
        notes.append(noteToModel(
            u"Your sandbox is a new one. The files that you had put in /tmp, the variables that you had exported and your background jobs are gone."_s));
    return notes;
}

} // namespace

TeammateRun::TeammateRun(const Lead &lead, const Assignment &assignment, TranscriptFile file)
    : m_lead(lead)
    , m_assignment(assignment)
    , m_host(lead, assignment.status.name)
    , m_conversation(m_host.parts(), role(), std::move(file))
    , m_checks({lead.locations, m_conversation.transcript(), m_conversation.tools()})
{
    for (const MessagePtr &message : transcript().projection().messages())
        m_answer.add(*message);
    const ToolEnvironment &tools = m_conversation.tools();
    const auto warn = [this](const QString &text) { emit eventEmitted(Warning{text}); };
    connect(&m_conversation, &AgentConversation::eventEmitted, this, &TeammateRun::observe);
    connect(&tools.checkpoints, &Checkpoints::warned, this, warn);
    connect(&tools.hooks, &HookRunner::finished, this,
            [warn](const HookFinished &hook) { std::ranges::for_each(hook.messages, warn); });
}

AgentConversation::Role TeammateRun::role()
{
    const QString &name = m_assignment.status.name;
    const auto takeReminders = [this] {
        m_host.updatePolicy();
        return m_assignment.takeMail();
    };
    if (m_assignment.status.attempt)
        return {m_assignment.kind, std::nullopt, m_assignment.status.description, {}, ToolKind::Todo, true,
                takeReminders};
    return {m_assignment.kind,
            AgentName{name, m_assignment.kind.name, m_lead.transcriptOf(name)},
            tr("Teammate: %1").arg(name),
            promptText(u"teammate"_s).arg(name),
            ToolKind::Team,
            true,
            takeReminders};
}

QueryConfig TeammateRun::config() const
{
    QueryConfig config = m_conversation.adapted(m_lead.config());
    if (m_assignment.model) {
        config.model = *m_assignment.model;
        config.fallbackModel.reset(); // The comparison would name the wrong model.
    }
    return config;
}

QFuture<Result<void>> TeammateRun::start()
{
    return mapFuture(m_host.mount(), this, [this](const Result<void> &mounted) {
        if (!mounted)
            finish({TeammateStatus::State::Failed, mounted.error().message});
        else
            goOn(notesOnWaking(transcript().projection().messages(), m_assignment.status));
        return mounted;
    });
}

bool TeammateRun::submit(const Prompt &prompt)
{
    if (m_conversation.turns().isIdle() || m_stop.stop_requested())
        return false;
    m_conversation.turns().submit(prompt, config());
    return true;
}

void TeammateRun::stop()
{
    m_stop.request_stop();
    m_checks.stop();
    m_conversation.turns().stop();
}

void TeammateRun::observe(const EventData &event)
{
    emit eventEmitted(event);
    if (const auto *recorded = std::get_if<MessageRecorded>(&event))
        m_answer.add(*recorded->message);
    // A queued prompt starts the next turn directly after this event.
    if (const auto *ended = std::get_if<TurnEnded>(&event))
        whenFinished(readyFuture(ended->turnResult), this, [this](const TurnResult &result) {
            if (m_conversation.turns().isIdle())
                afterTurn(result);
        });
}

void TeammateRun::goOn(const QList<Message> &notes)
{
    if (m_stop.stop_requested()) {
        finish({});
        return;
    }
    const QList<Prompt> prompts = m_assignment.takePrompts();
    transcript().appendReminders(notes + m_assignment.takeMail());
    for (const Prompt &prompt : prompts)
        m_conversation.turns().submit(prompt, config());
    if (prompts.isEmpty() && !m_conversation.turns().resume(config()))
        afterTurn({});
}

void TeammateRun::afterTurn(const TurnResult &result)
{
    if (m_stop.stop_requested() || result.end == EndReason::StopHookPrevented)
        finish({});
    else if (!result.isSuccess())
        finish({TeammateStatus::State::Failed, result.explanation()});
    else if (m_assignment.status.attempt)
        runCheck();
    else
        askHooks();
}

void TeammateRun::askHooks()
{
    const QString &name = m_assignment.status.name;
    QList<HookCall> calls;
    for (const Task &task : m_assignment.tasksInProgress())
        calls.append(HookCall::taskCompleted(task.id, task.subject, task.description, name));
    calls.append(HookCall::teammateIdle(name));
    QFuture<HookOutcome> outcome = readyFuture(HookOutcome());
    for (const HookCall &call : std::as_const(calls))
        outcome = chainFuture(outcome, this, [this, call](const HookOutcome &earlier) {
            return earlier.stop || !earlier.objections.isEmpty()
                ? readyFuture(earlier)
                : hooks().runObserved(call, m_stop.get_token());
        });

    whenFinished(outcome, this, [this](const HookOutcome &answer) {
        if (!answer.stop && answer.objections.isEmpty())
            finish({});
        else if (answer.stop || ++m_timesSentBack > maxHookObjections)
            finish({TeammateStatus::State::Failed, tr("A hook has stopped it. %1").arg(answer.refusal())});
        else
            goOn({noteToModel(promptText(u"stop-hook"_s).arg(escapeTags(answer.refusal())))});
    });
}

void TeammateRun::runCheck()
{
    const QString command = m_assignment.status.attempt->checkCommand;
    if (command.isEmpty()) {
        finish({});
        return;
    }
    m_conversation.tools().shell.killAll();
    emit eventEmitted(CheckProgress());
    whenFinished(m_checks.runOnWorkspace(command), this, [this](const Result<CheckResult> &check) {
        finish({.check = check ? *check : CheckResult{.exitCode = -1, .output = check.error().message}});
    });
}

void TeammateRun::finish(Outcome outcome)
{
    outcome.answer = m_answer.text;
    whenFinished(m_host.unmount(), this, [this, outcome](bool) {
        emit finished(m_stop.stop_requested() ? Outcome{TeammateStatus::State::Stopped, {}, outcome.answer}
                                              : outcome);
    });
}

} // namespace systole
