#include "core/session/PromptBuilder.h"

#include "core/base/Paths.h"
#include "core/context/Reminders.h"
#include "core/context/SystemPrompt.h"

#include "core/context/Toolchains.h"

#include <QtConcurrentRun>

namespace systole {
namespace {

struct Findings {
    std::optional<Instructions> instructions;
    Result<GitState> git;
    std::optional<Message> toolchains;
};

Findings readProjectState(const Locations &locations, const Instructions::Access &access,
                          const WorkspaceView &workspace, bool isFirst)
{
    const QString root = access.policy.workFolders.first();
    Findings findings{.git = readGitState(root)};
    if (isFirst) {
        findings.instructions = Instructions::load(locations, access);
        findings.toolchains = toolchainReminder(workspace);
    }
    return findings;
}

} // namespace

PromptBuilder::PromptBuilder(const ToolEnvironment &tools, const Locations &locations, Skills &skills)
    : m_tools(tools)
    , m_locations(locations)
    , m_skills(skills)
    , m_startHooks(readyFuture(HookOutcome()))
{
}

void PromptBuilder::start(const QString &source, bool isNewSession)
{
    m_isNewSession = isNewSession;
    runStartHooks(HookCall::sessionStart(source));
}

void PromptBuilder::startProjectHooks()
{
    HookCall call = HookCall::sessionStart(QStringLiteral("startup"));
    call.forProjectOnly = true;
    if (m_stop.stop_requested())
        m_stop = {};
    runStartHooks(call);
}

void PromptBuilder::runStartHooks(const HookCall &call)
{
    m_startHooks =
        mapFuture(m_tools.hooks.run(call, m_stop.get_token()), this, [this](const HookOutcome &hooks) {
            for (const QString &context : hooks.context)
                m_pending.append(m_opening.emplace_back(hookNote(context)));
            return hooks;
        });
}

QFuture<TurnContext> PromptBuilder::buildContext(const ModelInfo &model)
{
    const Promise<TurnContext> promise;
    const auto conclude = [this, promise, model](const Findings &findings) {
        const bool isFirst = !m_prefix;
        if (isFirst) {
            m_toolchainReminder = findings.toolchains;
            m_instructions = m_standing = *findings.instructions;
            m_standing.takeWarnings(); // Subagents must not repeat these warnings.
            m_prefix =
                PromptPrefix{buildSystemPrompt(m_tools.workspace.root(), m_instructions.unconditional())};
        }
        if (isFirst && m_isNewSession && findings.git)
            whenFinished(readGitChanges(findings.git->repository, this), this,
                         [this](const Result<QStringList> &changes) {
                             m_pending.prepend(uncommittedReminder(changes));
                         });
        m_gitReminder = gitReminder(findings.git);
        promise.resolve({freshPrefix(model).value_or(*m_prefix), m_instructions.takeWarnings()});
    };
    whenFinished(m_startHooks, this, [this, conclude](const HookOutcome &) {
        whenFinished(QtConcurrent::run(&m_tools.pool, readProjectState, m_locations,
                                       m_tools.instructionAccess(),
                                       std::cref<WorkspaceView>(m_tools.workspace), !m_prefix),
                     this, conclude);
    });
    return promise.future();
}

std::optional<PromptPrefix> PromptBuilder::freshPrefix(const ModelInfo &model)
{
    const std::tuple now(m_tools.registry.revision(), model.fullName(), model.contextWindow);
    if (std::exchange(m_toolsAreFor, now) == now)
        return std::nullopt;
    m_toolList = ToolList::forModel(model, m_tools.registry, m_tools.policy);
    m_prefix->tools = m_toolList.tools;
    return m_prefix;
}

/// Returns reminders of the instructions and skills that apply to the files that the model has worked on.
QList<Message> PromptBuilder::remindersForWorkedOnFiles(const ContextLimits &limits)
{
    for (const QString &path : m_tools.seenFiles.takeWorkedOn()) {
        m_instructions.loadForPath(path, m_tools.instructionAccess());
        m_skills.loadForPath(path);
    }
    for (const QString &warning : m_instructions.takeWarnings())
        emit warned(warning);
    QList<Message> reminders =
        instructionReminders(m_tools.workspace.root(), m_instructions.pathScoped(), limits.laterInstructions);
    if (const auto skills = m_skills.reminders(limits.skillList))
        reminders.append(*skills);
    return reminders;
}

QList<Message> PromptBuilder::collectReminders(const ContextLimits &limits)
{
    QList<Message> reminders{dateReminder(QDate::currentDate()), modeReminder(m_tools.policy),
                             sandboxReminder(m_tools.policy)};
    if (m_gitReminder)
        reminders.append(*m_gitReminder);
    if (m_toolchainReminder)
        reminders.append(*m_toolchainReminder);
    reminders += std::exchange(m_pending, {}) + remindersForWorkedOnFiles(limits)
        + m_toolList.reminders(limits.skillList);
    QStringList changed = m_tools.seenFiles.takeChanged(m_tools.workspace);
    for (QString &path : changed)
        path = displayPath(path, m_tools.workspace.root());
    if (!changed.isEmpty())
        reminders.append(changedFilesReminder(changed));
    for (const QString &ended : m_tools.takeJobReminders())
        reminders.append(noteToModel(ended));
    return reminders;
}

} // namespace systole
