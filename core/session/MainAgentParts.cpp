// How a MainAgent builds its parts, and connects them to each other.

#include "core/session/MainAgent.h"

#include "core/assist/PromptHook.h"
#include "core/assist/WebSearcher.h"
#include "core/base/NewId.h"
#include "core/draft/DraftDiff.h"
#include "core/store/SessionStore.h"

namespace systole {
namespace {

QFuture<ElicitationAnswer> askForServer(Approvals &approvals, const Policy &policy,
                                        const ElicitationRequest &request, const std::stop_token &stop)
{
    if (!policy.mayAsk() || stop.stop_requested())
        return readyFuture(ElicitationAnswer());
    const Approvals::Pending question = approvals.ask(request);
    const auto withdrawal = std::make_shared<std::stop_callback<std::function<void()>>>(
        stop, [&approvals, id = question.id] { approvals.withdraw(id); });
    return mapFuture(question.decision, &approvals, [withdrawal, stop](const Decision &decision) {
        using enum ElicitationAnswer::Action;
        return ElicitationAnswer{decision.approved           ? Accept
                                     : stop.stop_requested() ? Cancel
                                                             : Decline,
                                 decision.formValues};
    });
}

} // namespace

MainAgent::MainAgent(const SessionSetup &setup, ToolHost &host, DraftAccess draft)
    : m_setup(setup)
    , m_host(host)
    , m_draft(std::move(draft))
    , m_spendingCap(setup.plan.project.settings.maxDollars)
    , m_pendingFile(setup.locations.sessionFolder(setup.plan.id))
    , m_registry(builtInTools(toolServices()))
    , m_client(setup.makeModelClient(host.clock))
    , m_sideClient(setup.makeModelClient(host.clock))
    , m_model(setup.plan, *m_client)
    , m_transcript(std::move(*setup.plan.file), host.clock, newId)
    , m_classifier({*m_sideClient, host.clock, m_transcript}, host.permissions.policy(),
                   [this] { return config(); })
    , m_skills(setup.locations, setup.plan.project, tools())
    , m_promptBuilder(tools(), setup.locations, m_skills)
    , m_sideQuestion(sideParts())
    , m_smallModel(smallModelParts(), setup.interactive)
    , m_sideJobs(m_smallModel, m_transcript,
                 std::bind_front(&SessionStore::setAutoTitle, SessionStore(setup.locations), setup.plan.id),
                 setup.plan.title.isEmpty() || setup.plan.title == titleWithoutPrompt())
    , m_memory(MemoryFile(setup.locations.memoryFolder(setup.plan.project.root)), m_smallModel, host.clock,
               host.pool)
    , m_mcp(m_registry, host.clock, mcpUserAccess(),
            {setup.locations.serverLocks(),
             tr("the session %1 in %2").arg(setup.plan.id, setup.plan.project.root)})
    , m_subagents(subagentParts(), [this] { return config(); })
    , m_team(asLead())
    , m_teamCalls(m_team)
    , m_skillImprover({m_smallModel, host.workspace.project(), tools()})
    , m_lastJobs(host.shell, host.clock)
    , m_compactor(sideParts(), tools())
    , m_turns(m_transcript, loopDeps())
    , m_attempts(m_team, m_turns)
    , m_slashCommands({m_turns, m_model, m_sideQuestion, host.hooks, host.activity, m_transcript,
                       [this] { return config(); }, [this] { return inspect(); },
                       [this] { return commands(); }, [this] { return sideConversation(); }})
{
    connectParts();
}

MainAgent::~MainAgent()
{
    // These members still emit signals while the teammates are destroyed.
    m_mcp.disconnect(this);
    m_team.disconnect(this);
}

void MainAgent::connectParts()
{
    m_host.hooks.setAskModel(
        [this](const HookSettings &hook, const QByteArray &input, const std::stop_token &stop) {
            return askPromptHook(hook, input, m_model.current(), {*m_sideClient, m_host.clock, m_transcript},
                                 stop, &m_smallModel);
        });
    const auto warn = [this](const QString &text) { report(Warning{text}); };
    connect(&m_skills, &Skills::warned, this, warn);
    connect(&m_promptBuilder, &PromptBuilder::warned, this, warn);
    connect(&m_model, &SessionModel::warned, this, warn);
    connect(&m_lastJobs, &LastJobs::warned, this, warn);
    connect(&m_skillImprover, &SkillImprover::warned, this, warn);

    connect(&m_turns, &TurnRunner::eventEmitted, this, &MainAgent::report);
    connect(&m_subagents, &Subagents::eventEmitted, this, &MainAgent::report);
    connect(&m_team, &Team::eventEmitted, this, &MainAgent::eventEmitted);
    connect(&m_mcp, &McpHub::eventEmitted, this, &MainAgent::report);
    connect(&m_memory, &MemoryService::eventEmitted, this, &MainAgent::report);
    connect(&m_sideJobs, &SideJobs::eventEmitted, this, &MainAgent::report);
    connect(&m_sideQuestion, &SideQuestion::eventEmitted, this, &MainAgent::report);
    connect(&m_slashCommands, &SlashCommandHandler::eventEmitted, this, &MainAgent::report);

    connect(&m_team, &Team::reportArrived, this, &MainAgent::resumeWithReports, Qt::QueuedConnection);
    connect(&m_skills, &Skills::used, &m_skillImprover, &SkillImprover::noteUse);
    connect(&m_skills, &Skills::rulesGranted, &m_host.permissions, &SessionPermissions::allowForTurn);
    connect(&m_skills, &Skills::foldersChanged, &m_host.permissions, &SessionPermissions::setSkillFolders);
    connect(&m_subagents, &Subagents::backgroundChanged, this, &MainAgent::releaseServersIfIdle);
    connect(&m_subagents, &Subagents::reportArrived, this, &MainAgent::resumeWithReports,
            Qt::QueuedConnection);
    connect(&m_turns, &TurnRunner::modelDescribed, &m_model, &SessionModel::storeDetails);
    connect(&m_model, &SessionModel::changed, this, &MainAgent::recordChoice);
    connect(&m_host.permissions, &SessionPermissions::eventEmitted, this, [this](const EventData &event) {
        if (std::holds_alternative<ModeChanged>(event))
            recordChoice();
    });
    connect(&m_host.approvals, &Approvals::eventEmitted, this, [this](const ToolEvent &event) {
        if (const auto *closed = std::get_if<ApprovalClosed>(&event);
            closed && closed->requestId == m_pendingQuestionId)
            forgetPending();
    });
    connect(&m_model, &SessionModel::chosen, &m_turns, &TurnRunner::switchModel);
}

Subagent::Parts MainAgent::subagentParts()
{
    return {m_setup.locations.sessionFolder(m_setup.plan.id),
            m_setup.makeModelClient,
            tools(),
            m_transcript,
            m_promptBuilder.standingInstructions(),
            m_skills,
            m_host.outputFolder};
}

Lead MainAgent::asLead()
{
    return {subagentParts(),
            m_host.workspace,
            m_setup.locations,
            m_setup.interactive,
            m_setup.makeWorkspace,
            [this] { return config(); },
            std::bind_front(&Subagents::kindNamed, &m_subagents),
            std::bind_front(&SessionModel::named, &m_model)};
}

ToolEnvironment MainAgent::tools()
{
    ToolEnvironment environment = m_host.environment(m_registry);
    environment.classify = std::bind_front(&Classifier::classify, &m_classifier);
    return environment;
}

ToolServices MainAgent::toolServices()
{
    return {
        .loadSkill = std::bind_front(&Skills::load, &m_skills),
        .search =
            [this](const WebSearch &search, const SideEffectContext &context) {
                return searchTheWeb(search, {*m_sideClient, m_host.clock, m_transcript}, config(), context);
            },
        .subagents = &m_subagents,
        .draftDiff = std::bind_front(diffOfDraft, std::ref(m_host.workspace), std::ref(m_host.checkpoints)),
        .team = &m_teamCalls};
}

QueryDeps MainAgent::loopDeps()
{
    ToolEnvironment environment = tools();
    if (m_setup.interactive)
        environment.notePending = std::bind_front(&MainAgent::storePending, this);
    return {.model = *m_client,
            .compactor = m_compactor,
            .clock = m_host.clock,
            .tools = environment,
            .usageTotals = m_transcript.usageTotals(),
            .outputFolder = m_host.outputFolder,
            .newId = newId,
            .buildContext = [this](const std::stop_token &) { return buildContext(); },
            .collectReminders = [this] { return collectReminders(); },
            .freshPrefix = [this] { return m_promptBuilder.freshPrefix(m_model.current()); },
            .reminderToAwait = [this] { return reminderToAwait(); },
            .expand = std::bind_front(&MainAgent::expand, this),
            .takeStartNotes = [this] { return m_promptBuilder.takeStartNotes(); }};
}

McpServer::UserAccess MainAgent::mcpUserAccess()
{
    if (!m_setup.interactive)
        return {m_setup.signIns};

    return {
        m_setup.signIns,
        std::bind_front(askForServer, std::ref(m_host.approvals), std::cref(m_host.permissions.policy()))};
}

SmallModel::Parts MainAgent::smallModelParts()
{
    return {.client = *m_sideClient,
            .clock = m_host.clock,
            .transcript = m_transcript,
            .mainModel = [this] { return m_model.current(); },
            .maySpendOn =
                [this](const ModelInfo &model) {
                    return !checkSpending(m_transcript.usageTotals().total(), {.model = model}, config());
                }};
}

} // namespace systole
