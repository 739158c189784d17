#include "core/agents/AgentConversation.h"

#include "core/base/NewId.h"
#include "core/context/Reminders.h"
#include "core/context/SystemPrompt.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ToolRegistry toolsFor(const AgentConversation::Role &role, ToolRegistry registry)
{
    registry.removeIf([&role](const QString &name, ToolKind tool) {
        using enum ToolKind;
        // The first two lead only to the tools that remain.
        if (name == ToolRegistry::searchToolName || name == ToolRegistry::callToolName
            || tool == role.extraTools)
            return false;
        return QList{Agent, Team, Question, Plan, Todo}.contains(tool) || !role.kind.mayUse(name);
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

} // namespace

AgentConversation::AgentConversation(const Parts &parts, const Role &role, TranscriptFile file)
    : m_parts(parts)
    , m_role(role)
    , m_client(parts.makeModelClient(parts.tools.clock))
    , m_registry(toolsFor(role, parts.tools.registry))
    , m_instructions(parts.instructions)
    , m_tools(makeEnvironment())
    , m_transcript(std::move(file), parts.tools.clock, newId)
    , m_compactor({*m_client, parts.tools.clock, m_transcript}, m_tools)
    , m_turns(m_transcript,
              {.model = *m_client,
               .compactor = m_compactor,
               .clock = parts.tools.clock,
               .tools = m_tools,
               .usageTotals = parts.transcript.usageTotals(),
               .outputFolder = parts.outputFolder,
               .newId = newId,
               .buildContext = std::bind_front(&AgentConversation::buildContext, this),
               .collectReminders = [this] { return collectReminders(); }})
{
    connect(&m_turns, &TurnRunner::eventEmitted, this, &AgentConversation::eventEmitted);
    connect(&m_transcript, &Transcript::appended, this, [this](const Record &record) {
        if (const auto *usageRecord = record.as<UsageRecord>())
            m_parts.transcript.append(UsageRecord{usageRecord->model, QuerySource::Subagent,
                                                  usageRecord->usage, usageRecord->dollars});
    });
}

ToolEnvironment AgentConversation::makeEnvironment()
{
    ToolEnvironment tools =
        m_parts.tools.derived(m_registry, m_seenFiles, m_parts.tools.policy, m_role.name, m_role.label);
    tools.sharesWorkingDirectory = m_role.hasOwnShell;
    return tools;
}

QueryConfig AgentConversation::adapted(QueryConfig config) const
{
    const AgentDefinition &kind = m_role.kind;
    config.model = modelFor(kind, config.model);
    config.effort = kind.effort ? kind.effort : config.effort;
    if (kind.maxTurns)
        config.maxTurns = std::min(*kind.maxTurns, config.maxTurns.value_or(*kind.maxTurns));
    config.taskBudget.reset();
    config.cacheLifetime = CacheLifetime::Short;
    config.source = QuerySource::Subagent;
    return config;
}

QFuture<TurnContext> AgentConversation::buildContext(const std::stop_token &stop)
{
    const bool isStarting = m_role.name && !m_transcript.projection().lastResponseTime();
    const auto started = isStarting
        ? m_tools.hooks.run(HookCall::subagentStart().forSubagent(m_role.name), stop)
        : readyFuture(HookOutcome());
    return mapFuture(started, this, [this](const HookOutcome &hooks) {
        std::ranges::transform(hooks.context, std::back_inserter(m_pending), hookNote);
        QStringList system = buildSystemPrompt(m_tools.workspace.root(), m_instructions.unconditional());
        if (!m_role.prompt.isEmpty())
            system.first() = QString(m_role.prompt + u"\n\n"_s + m_role.kind.instructions).trimmed();
        m_toolList = ToolList::forModel(m_turns.state().model, m_registry, m_tools.policy);
        return TurnContext{{system, m_toolList.tools}};
    });
}

QList<Message> AgentConversation::collectReminders()
{
    const QList<Message> ofRole = m_role.takeReminders();
    const ContextLimits limits = limitsFor(m_turns.state().model, m_transcript.projection());
    QList<Message> reminders =
        QList<Message>{dateReminder(QDate::currentDate()), modeReminder(m_tools.policy)}
        + std::exchange(m_pending, {}) + m_toolList.reminders(limits.skillList);
    if (!m_role.kind.isReadOnly())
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
            m_role.kind.mayUse(u"Skill"_s) ? m_parts.skills.reminders(limits.skillList) : std::nullopt)
        reminders.append(*skills);
    return reminders + ofRole;
}

} // namespace systole
