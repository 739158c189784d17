#include "core/agents/Subagent.h"

#include "core/base/NewId.h"
#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/context/Reminders.h"
#include "core/context/SystemPrompt.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the tools that `kind` may use, except tools that address the user or start further subagents.
ToolRegistry toolsFor(const AgentDefinition &kind, ToolRegistry registry)
{
    registry.removeIf([&kind](const QString &name, ToolKind tool) {
        using enum ToolKind;
        if (name == ToolRegistry::searchToolName || name == ToolRegistry::callToolName)
            return false; // They lead only to the tools that remain.

        return tool == Agent || tool == Question || tool == Plan || tool == Todo || !kind.mayUse(name);
    });
    return registry;
}

/// Returns the model that `kind` names if it is from the vendor of the session's model. Otherwise returns the
/// session's model.
ModelInfo modelFor(const AgentDefinition &kind, const ModelInfo &sessionModel)
{
    const ModelInfo named = modelOn(sessionModel.provider, resolveModelName(kind.model));
    return !named.vendor.isEmpty() && named.vendor == sessionModel.vendor ? named : sessionModel;
}

AgentName newName(const AgentDefinition &kind, const QString &sessionFolder)
{
    const QString id = u"agent-"_s + newId().first(8);
    return {id, kind.name, u"%1/agents/%2.jsonl"_s.arg(sessionFolder, id)};
}

} // namespace

Subagent::Subagent(const Parts &parts, const AgentDefinition &kind, const SubagentTask &task,
                   const QString &callId)
    : m_parts(parts)
    , m_kind(kind)
    , m_task(task)
    , m_callId(callId)
    , m_name(newName(kind, parts.sessionFolder))
    , m_client(parts.makeModelClient(parts.tools.clock))
    , m_registry(toolsFor(kind, parts.tools.registry))
    , m_instructions(parts.instructions)
    , m_tools(parts.tools.derived(m_registry, m_seenFiles, parts.tools.policy, m_name, task.description))
    , m_transcript(TranscriptFile::forNewSession(m_name.transcriptPath, parts.tools.workspace.root()),
                   parts.tools.clock, newId)
    , m_compactor({*m_client, parts.tools.clock, m_transcript}, m_tools)
    , m_loop(m_transcript,
             {.model = *m_client,
              .compactor = m_compactor,
              .clock = parts.tools.clock,
              .tools = m_tools,
              .usageTotals = parts.transcript.usageTotals(),
              .outputFolder = parts.outputFolder,
              .newId = newId,
              .buildContext = std::bind_front(&Subagent::buildContext, this),
              .collectReminders = [this] { return collectReminders(); }})
{
    connect(&m_loop, &TurnRunner::eventEmitted, this, &Subagent::forwardEvent);
    connect(&m_transcript, &Transcript::appended, this, [this](const Record &record) {
        if (const auto *usageRecord = record.as<UsageRecord>())
            m_parts.transcript.append(UsageRecord{usageRecord->model, QuerySource::Subagent,
                                                  usageRecord->usage, usageRecord->dollars});
    });
}

void Subagent::start(QueryConfig config)
{
    config.model = modelFor(m_kind, config.model);
    config.effort = m_kind.effort ? m_kind.effort : config.effort;
    if (m_kind.maxTurns)
        config.maxTurns = std::min(*m_kind.maxTurns, config.maxTurns.value_or(*m_kind.maxTurns));
    config.taskBudget.reset();
    config.cacheLifetime = CacheLifetime::Short;
    config.source = QuerySource::Subagent;
    // The task bypasses the PromptQueue: the model wrote it, so it must not attach files or run commands.
    m_transcript.add({.author = Author::User, .blocks = {{Text{m_task.prompt}}}});
    m_loop.resume(config);
}

QFuture<TurnContext> Subagent::buildContext(const std::stop_token &stop)
{
    return mapFuture(m_tools.hooks.run(HookCall::subagentStart().forSubagent(m_name), stop), this,
                     [this](const HookOutcome &hooks) {
                         std::ranges::transform(hooks.context, std::back_inserter(m_pending), hookNote);
                         QStringList system =
                             buildSystemPrompt(m_tools.workspace.root(), m_instructions.unconditional());
                         system.first() =
                             QString(promptText(u"subagent"_s) + u"\n\n"_s + m_kind.instructions).trimmed();
                         m_toolList = ToolList::forModel(m_loop.state().model, m_registry, m_tools.policy);
                         return TurnContext{{system, m_toolList.tools}};
                     });
}

QList<Message> Subagent::collectReminders()
{
    const ContextLimits limits = limitsFor(m_loop.state().model, m_transcript.projection());
    QList<Message> reminders =
        QList<Message>{dateReminder(QDate::currentDate()), modeReminder(m_tools.policy)}
        + std::exchange(m_pending, {}) + m_toolList.reminders(limits.skillList);
    if (!m_kind.isReadOnly())
        reminders.append(sandboxReminder(m_tools.policy));
    for (const QString &path : m_seenFiles.takeWorkedOn()) {
        m_instructions.loadForPath(path, m_tools.instructionAccess());
        m_parts.skills.loadForPath(path);
    }
    for (const QString &warning : m_instructions.takeWarnings())
        emit eventEmitted(Warning{warning});
    reminders +=
        instructionReminders(m_tools.workspace.root(), m_instructions.pathScoped(), limits.laterInstructions);
    for (const QString &ended : m_tools.takeJobReminders())
        reminders.append(noteToModel(ended));
    if (const auto skills =
            m_kind.mayUse(u"Skill"_s) ? m_parts.skills.reminders(limits.skillList) : std::nullopt)
        reminders.append(*skills);
    return reminders;
}

/// Forwards an event. Denials and warnings are reported as the session's own, deltas and raw events are
/// dropped, and all other events are wrapped in a SubagentEvent.
void Subagent::forwardEvent(const EventData &event)
{
    const auto nest = [this, &event] {
        emit eventEmitted(
            SubagentEvent{m_callId, std::make_shared<const Event>(Event{m_tools.clock.now(), event})});
    };
    std::visit(Overloaded{[this](const PermissionDenied &denied) { emit eventEmitted(denied); },
                          [this](const Warning &warning) { emit eventEmitted(warning); },
                          [](const Delta &) {}, [](const RawEvent &) {},
                          [&](const MessageRecorded &recorded) {
                              m_answer.add(*recorded.message);
                              m_calls += recorded.message->toolCalls().size();
                              nest();
                          },
                          [&](const TurnEnded &ended) {
                              nest();
                              conclude(ended.turnResult);
                          },
                          [&](const auto &) { nest(); }},
               event);
}

void Subagent::conclude(const TurnResult &turnResult)
{
    m_tools.shell.disown(id());
    const QString summary = tr("%n call(s)", nullptr, m_calls);
    if (turnResult.isSuccess())
        emit finished(
            {{.summary = summary}, isBlank(m_answer.text) ? u"It ended without a report."_s : m_answer.text});
    else if (turnResult.end == EndReason::HookStopped)
        emit finished({.report = {ToolOutcome::Cancelled}, .text = turnResult.detail, .endsTurn = true});
    else if (turnResult.isAbort())
        emit finished(
            {{ToolOutcome::Cancelled}, u"It was stopped before it had finished. What it changed stays."_s});
    else
        emit finished(ToolOutput::failure(u"It could not finish (%1). %2\nIts last words: %3"_s.arg(
            endReasonNames.name(turnResult.end), turnResult.explanation(), m_answer.text)));
}

} // namespace systole
