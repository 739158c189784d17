#include "core/session/AgentSession.h"

#include "core/assist/WebSearcher.h"
#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/checkpoints/Retention.h"
#include "core/context/CacheMiss.h"
#include "core/context/ContextUse.h"
#include "core/conversation/TokenEstimate.h"
#include "core/platform/Files.h"
#include "core/session/EventLog.h"
#include "core/store/MarkdownExport.h"
#include "core/store/Replay.h"
#include "core/store/SessionStore.h"
#include "core/tools/BuiltInTools.h"
#include "core/tools/Ripgrep.h"
#include "core/workspace/Revert.h"
#include "core/workspace/UndoJournal.h"

#include <QDir>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString pathIn(const SessionSetup &setup, const QString &name)
{
    return setup.locations.sessionFolder(setup.plan.id) + u'/' + name;
}

QString outputFolder(const SessionSetup &setup)
{
    return pathIn(setup, u"output"_s);
}

QString environmentFile(const SessionSetup &setup)
{
    return pathIn(setup, u"environment.sh"_s);
}

ChangeRecorder::Places checkpointPlaces(const SessionSetup &setup)
{
    const Locations &locations = setup.locations;
    const SessionPlan &plan = setup.plan;
    return {locations.snapshots(), locations.sessionFolder({}),     plan.id, plan.project.root,
            plan.formerRoots,      plan.project.policy.secretStores};
}

} // namespace

AgentSession::AgentSession(const SessionSetup &setup)
    : m_setup(setup)
    , m_settings(setup.plan.project.settings)
    , m_sandbox(setup.locations, setup.plan.project.root, setup.plan.id,
                {outputFolder(setup), environmentFile(setup)})
    , m_permissions(m_setup, outputFolder(setup), m_sandbox.privateTmp())
    , m_registry(builtInTools(toolServices()))
    , m_workspace(setup.makeWorkspace())
    , m_client(setup.makeModelClient(m_clock))
    , m_sideClient(setup.makeModelClient(m_clock))
    , m_model(setup.plan, *m_client)
    , m_unsent(setup.locations, setup.plan.id, setup.plan.project.root)
    , m_transcript(std::move(*setup.plan.file), m_clock, newId)
    , m_shell(m_workspace.root(), outputFolder(setup),
              [this](const QString &path) { return m_workspace.isFolder(path); })
    , m_checkpoints(checkpointPlaces(setup), setup.interactive)
    , m_runner({m_workspace, m_shell, m_permissions.policy(), m_sandbox, m_checkpoints, m_pool,
                environmentFile(setup)})
    , m_hooks(setup.plan.project.hooks, {setup.plan.id, m_transcript.path(), environmentFile(setup)},
              {m_workspace, m_shell, m_permissions.policy(), m_sandbox, m_checkpoints, m_pool})
    , m_skills(setup.locations, setup.plan.project, tools())
    , m_promptBuilder(tools(), setup.locations, m_skills)
    , m_rewinder(m_transcript, m_workspace.project(), tools())
    , m_sideQuestion(sideParts())
    , m_smallModel(smallModelParts(), setup.interactive)
    , m_sideJobs(m_smallModel, m_transcript,
                 std::bind_front(&SessionStore::setAutoTitle, SessionStore(setup.locations), setup.plan.id),
                 setup.plan.title.isEmpty())
    , m_memory(MemoryFile(setup.locations.memoryFolder(setup.plan.project.root)), m_smallModel, m_clock,
               m_pool)
    , m_mcp(m_registry, m_clock)
    , m_subagents({setup.locations.sessionFolder(setup.plan.id), setup.makeModelClient, tools(), m_transcript,
                   m_promptBuilder.standingInstructions(), m_skills, outputFolder(setup)},
                  [this] { return config(); })
    , m_compactor(sideParts(), tools())
    , m_loop(m_transcript, loopDeps())
    , m_commands({m_loop, m_model, m_sideQuestion, m_hooks, m_transcript, [this] { return config(); },
                  [this] { return inspect(); }, [this] { return commands(); }})
    , m_drafts({m_setup, m_workspace, m_permissions, m_transcript, m_loop, tools(),
                [this] { return m_loop.runsTools() || m_subagents.runTools(); }})
    , m_status({m_transcript, m_model, m_subagents, tools(), setup.interactive})
{
    m_pool.setMaxThreadCount(StreamingToolExecutor::maxConcurrentCalls);
    m_checkpoints.run(&ChangeRecorder::setFolders, m_permissions.policy().workFolders);
    connectParts();
}

void AgentSession::connectParts()
{
    const auto warn = [this](const QString &text) { report(Warning{text}); };
    connect(&m_runner, &GuardedRunner::warned, this, warn);
    connect(&m_skills, &Skills::warned, this, warn);
    connect(&m_skills, &Skills::rulesGranted, &m_permissions, &SessionPermissions::allowForTurn);
    connect(&m_skills, &Skills::foldersChanged, &m_permissions, &SessionPermissions::setSkillFolders);
    connect(&m_promptBuilder, &PromptBuilder::warned, this, warn);
    connect(&m_checkpoints, &Checkpoints::warned, this, warn);
    connect(&m_checkpoints, &Checkpoints::observed, this,
            [this](const ChangeSet &changes) { report(ChangesApplied{changes, true}); });
    connect(&m_status, &StatusReporter::eventEmitted, this, &AgentSession::report);
    connect(&m_subagents, &Subagents::eventEmitted, this, &AgentSession::report);
    connect(&m_subagents, &Subagents::reportArrived, this, &AgentSession::resumeWithReports,
            Qt::QueuedConnection);
    connect(&m_mcp, &McpHub::eventEmitted, this, &AgentSession::report);
    connect(&m_memory, &MemoryService::eventEmitted, this, &AgentSession::report);
    connect(&m_permissions, &SessionPermissions::eventEmitted, this, &AgentSession::report);
    connect(&m_permissions, &SessionPermissions::reloaded, this, &AgentSession::applySettings);
    connect(&m_rewinder, &Rewinder::rewound, this, &AgentSession::afterRewind);
    connect(&m_loop, &QueryLoop::eventEmitted, this, &AgentSession::report);
    connect(&m_loop, &QueryLoop::modelDescribed, &m_model, &SessionModel::note);
    connect(&m_model, &SessionModel::chosen, this, &AgentSession::recordChoice);
    connect(&m_model, &SessionModel::chosen, &m_loop, &QueryLoop::switchModel);
    connect(&m_model, &SessionModel::warned, this, warn);
    connect(&m_sideJobs, &SideJobs::eventEmitted, this, &AgentSession::report);
    connect(&m_drafts, &DraftController::eventEmitted, this, &AgentSession::report);
    connect(&m_drafts, &DraftController::promptWritten, this,
            [this](const QString &text) { submit({text}, Delivery::Queued); });
    connect(&m_commands, &SlashCommandHandler::eventEmitted, this, &AgentSession::report);
    connect(&m_sideQuestion, &SideQuestion::eventEmitted, this, &AgentSession::report);
    connect(&m_hooks, &HookRunner::started, this, &AgentSession::report);
    connect(&m_hooks, &HookRunner::finished, this, [this](const HookFinished &hook) {
        report(hook);
        for (const QString &message : hook.messages)
            report(Warning{message});
    });
    connect(&m_coalescer, &DeltaCoalescer::released, this, &AgentSession::eventEmitted);
}

AgentSession::~AgentSession()
{
    m_runner.disconnect(this);
    QFile::remove(environmentFile(m_setup));
    QDir().rmdir(m_setup.locations.sessionFolder(m_setup.plan.id)); // Only if nothing was ever recorded.
}

void AgentSession::open()
{
    using enum SessionChoice::Kind;
    const SessionChoice::Kind kind = m_setup.plan.kind;
    if (kind == Stored) {
        m_status.reportHistory();
        m_status.reportPastChanges();
        m_checkpoints.run(&ChangeRecorder::catchUp);
    }
    if (m_setup.interactive)
        report(ComposerStateLoaded{kind == New ? m_unsent.inherit() : m_unsent.load()});
    for (const QString &warning :
         m_settings.warnings + UndoJournal::recover(m_setup.locations.undoJournals()))
        report(Warning{warning});
    m_pool.start(std::bind_front(trimStoredSessions, m_setup.locations.sessionFolder({}), u"output"_s,
                                 m_setup.plan.id));
    m_skills.open(m_setup.plan.project);
    adoptExtensions(m_setup.plan.project);
    m_drafts.open();
    report(TrustChecked{m_settings.trust});
    m_status.reportBranch();
    m_drafts.check();
    m_status.reportSandbox();
    if (m_setup.interactive)
        m_model.prefetchInfo();

    QFile::remove(environmentFile(m_setup));
    m_promptBuilder.start(kind == Stored           ? u"resume"_s
                              : kind == AfterClear ? u"clear"_s
                                                   : u"startup"_s,
                          kind != Stored);
}

QFuture<HookOutcome> AgentSession::close(const QString &reason)
{
    stop();
    // A rewind or an apply that has changed the files must get into the transcript, or it could not be
    // undone.
    const Promise<HookOutcome> closed;
    const auto runHooks = [this, reason, closed](const Result<void> &) {
        whenFinished(m_hooks.close(reason), this,
                     [this, closed, servers = m_mcp.close()](const HookOutcome &hooks) {
                         whenFinishedOrNow(servers, this, [this, closed, hooks](bool) {
                             m_subagents.recordPendingReports();
                             closed.resolve(hooks);
                         });
                     });
    };
    whenFinished(m_rewinding, this, [this, runHooks](const Result<void> &) {
        whenFinished(m_drafts.latestApply(), this, runHooks);
    });
    return closed.future();
}

void AgentSession::stop()
{
    m_promptBuilder.stopHooks();
    m_sideQuestion.stop();
    m_smallModel.stop();
    m_loop.stop();
    m_subagents.stopAll();
}

void AgentSession::stopJob(const QString &id)
{
    m_shell.stopForUser(id);
    m_subagents.stopForUser(id);
}

void AgentSession::retryNow()
{
    m_sideQuestion.retryNow();
    m_loop.retryNow();
}

void AgentSession::submit(Prompt prompt, Delivery delivery)
{
    if (m_rewinder.isBusy()) {
        report(PromptsReturned{{prompt}});
        return;
    }
    if (const auto ready = readinessFor(prompt); !ready) {
        returnAttachments(prompt);
        report(CommandAnswered{prompt.text, ready.error().message, CommandAnswered::Kind::Error});
        return;
    }
    // A headless run has only just read its settings, and may never change a file.
    if (m_setup.interactive && m_loop.isIdle()) {
        m_permissions.reload();
        m_checkpoints.run(&ChangeRecorder::warmUp);
    }

    const auto command = m_skills.isCommand(prompt.text) || McpHub::isCommand(prompt.text)
        ? std::optional<SlashCommand>()
        : SlashCommand::parse(prompt.text);
    if (command && !*command) {
        // The conversation needs some words of the user's own, and the session a title.
        if (isBlank(prompt.text) && !prompt.attachments.isEmpty())
            prompt.text = prompt.attachments.first().name;
        m_loop.submit(prompt, config(), delivery);
        return;
    }
    returnAttachments(prompt);
    if (command)
        m_commands.screenAndRun(**command, prompt.text, delivery);
    else
        report(CommandAnswered{prompt.text, command.error().message, CommandAnswered::Kind::Error});
}

void AgentSession::returnAttachments(const Prompt &prompt)
{
    if (!prompt.attachments.isEmpty())
        report(PromptsReturned{{{.attachments = prompt.attachments}}});
}

Result<void> AgentSession::readinessFor(const Prompt &prompt)
{
    const auto command = SlashCommand::parse(prompt.text).value_or(std::nullopt);
    if (const QString blockedReason = m_model.blockedReason();
        !blockedReason.isEmpty() && (!command || command->reachesModel()))
        return fail(ErrorKind::Conflict, blockedReason);
    return m_drafts.readiness();
}

void AgentSession::keepUnsent(const ComposerState &unsent)
{
    const auto saved = m_unsent.save(unsent);
    if (std::exchange(m_unsentIsKept, saved.has_value()) && !saved)
        report(Warning{tr("What you have not sent yet cannot be saved, and will be lost if you quit. %1")
                           .arg(saved.error().message)});
}

ContextReport AgentSession::inspect() const
{
    const Projection &projection = m_transcript.projection();
    QList<LoadedInstruction> loaded;
    for (const Instruction &each : m_promptBuilder.instructions())
        loaded.append({displayPath(each.path, m_workspace.root()), each.scope,
                       projection.scaled(estimateTokens(each.text))});
    return {contextUseOf(projection, limitsFor(m_model.current(), projection), m_settings.autoCompact),
            m_transcript.spending(), m_settings.maxDollars, lastCacheMiss(m_transcript.records()), loaded};
}

QFuture<Result<void>> AgentSession::exportTo(const QString &path, const QString &title)
{
    return QtConcurrent::run(
        &m_pool,
        [path, title,
         history = replay(m_transcript.restored(m_transcript.records()), m_registry, m_workspace)] {
            return saveFile(path, exportAsMarkdown(title, history).toUtf8());
        });
}

void AgentSession::decide(const Decision &decision)
{
    if (!m_subagents.decide(decision) && !m_loop.decide(decision))
        return;
    m_permissions.applyDecision(decision);
    if (decision.approved && decision.mode)
        m_drafts.setMode(*decision.mode);
}

QFuture<Result<void>> AgentSession::rewind(const RewindChoice &choice)
{
    if (isAtWork() || m_rewinder.isBusy())
        return readyFuture<Result<void>>(
            fail(ErrorKind::Conflict, tr("The model is working. Stop it first, or wait.")));
    return m_rewinding = m_rewinder.rewind(choice);
}

QList<SlashCommand::Help> AgentSession::commands()
{
    m_skills.rescan();
    return m_skills.commands() + m_mcp.commands();
}

QFuture<QStringList> AgentSession::projectFiles()
{
    const auto isHidden = [policy = m_permissions.policy()](const QString &path) {
        return isHiddenFromSearch(policy, path);
    };
    return listFiles({m_workspace, m_workspace.root(), isHidden, m_pool, this, {}});
}

void AgentSession::revert(const FileChange &change, int hunk)
{
    const auto warnOfFailure = [this](const auto &result) {
        if (!result)
            report(Warning{tr("Nothing was reverted. %1").arg(result.error().message)});
    };
    whenFinished(QtConcurrent::run(&m_pool, revertHunk, std::cref<WorkspaceView>(m_workspace), change, hunk),
                 this, [this, warnOfFailure](const Result<FileChange> &reversal) {
                     warnOfFailure(reversal);
                     if (reversal)
                         whenFinished(rewind({.changes = {*reversal}}), this, warnOfFailure);
                 });
}

void AgentSession::raiseCapAndGoOn()
{
    const auto pause = checkSpending(m_transcript.spending().total(), {.model = config().model}, config());
    if (!pause || !pause->canGoOn || !m_loop.isIdle() || m_rewinder.isBusy() || !readinessFor({})) {
        report(Warning{tr("The spending cap is not in the way now.")});
        return;
    }
    m_settings.maxDollars =
        *m_transcript.spending().total().dollars + *m_setup.plan.project.settings.maxDollars;
    if (!m_loop.resume(config()))
        report(Warning{tr("The cap is now $%1.").arg(*m_settings.maxDollars, 0, 'f', 2)});
}

ToolEnvironment AgentSession::tools()
{
    return {m_registry, m_workspace, m_shell, m_seenFiles, m_permissions.policy(), m_sandbox, m_checkpoints,
            m_runner,   m_hooks,     m_pool,  m_clock};
}

ToolServices AgentSession::toolServices()
{
    return {.loadSkill = std::bind_front(&Skills::load, &m_skills),
            .search =
                [this](const WebSearch &search, const SideEffectContext &context) {
                    return searchTheWeb(search, {*m_sideClient, m_clock, m_transcript}, config(), context);
                },
            .subagents = &m_subagents};
}

QueryDeps AgentSession::loopDeps()
{
    return {
        .model = *m_client,
        .compactor = m_compactor,
        .clock = m_clock,
        .tools = tools(),
        .spending = m_transcript.spending(),
        .outputFolder = outputFolder(m_setup),
        .newId = newId,
        .buildContext = [this] { return buildContext(); },
        .collectReminders = [this] { return collectReminders(); },
        .freshPrefix = [this] { return m_promptBuilder.freshPrefix(m_model.current()); },
        // In the window the turn ends, and a report starts another.
        .reminderToAwait = [this] { return m_setup.interactive ? std::nullopt : m_subagents.nextReport(); },
        .expand =
            [this](const QString &prompt, const std::stop_token &stop) {
                return McpHub::isCommand(prompt) ? m_mcp.expand(prompt, stop) : m_skills.expand(prompt, stop);
            }};
}

QFuture<TurnContext> AgentSession::buildContext()
{
    // Tools that come later cost the cache, which is worth a moment even to a user who waits.
    const Milliseconds patience = m_setup.interactive ? std::chrono::seconds(3) : McpServer::startTimeout;
    const Promise<TurnContext> promise;
    whenFinishedOrNow(m_mcp.settled(patience), this, [this, promise](bool) {
        whenFinished(m_promptBuilder.buildContext(m_model.current()), this,
                     [this, promise](const TurnContext &context) {
                         whenFinishedOrNow(m_memory.recalled(), this,
                                           [promise, context](bool) { promise.resolve(context); });
                     });
    });
    return promise.future();
}

QList<Message> AgentSession::collectReminders()
{
    m_drafts.noteCallsEnded(); // The mode may change with that.
    const ContextLimits limits = limitsFor(m_model.current(), m_transcript.projection());
    return m_promptBuilder.collectReminders(limits) + m_drafts.takeReminders() + m_mcp.reminders()
        + m_memory.takeReminders() + m_subagents.takeReminders(limits.skillList);
}

void AgentSession::resumeWithReports()
{
    if (!m_subagents.hasReport() || !m_loop.isIdle() || m_rewinder.isBusy() || !readinessFor({}))
        return;
    m_transcript.appendReminders(collectReminders());
    m_loop.resume(config());
}

SideRequest::Parts AgentSession::sideParts()
{
    return {*m_client, m_clock, m_transcript};
}

SmallModel::Parts AgentSession::smallModelParts()
{
    return {.client = *m_sideClient,
            .clock = m_clock,
            .transcript = m_transcript,
            .mainModel = [this] { return m_model.current(); },
            .maySpendOn =
                [this](const ModelInfo &model) {
                    return !checkSpending(m_transcript.spending().total(), {.model = model}, config());
                }};
}

QueryConfig AgentSession::config() const
{
    return {.model = m_model.current(),
            .fallbackModel = m_model.fallback(),
            .effort = m_model.effort(),
            .maxTurns = m_settings.maxTurns,
            .maxDollars = m_settings.maxDollars,
            .taskBudget = m_settings.taskBudget,
            .maxRetries = m_settings.maxRetries,
            .autoCompact = m_settings.autoCompact,
            .cacheLifetime = m_setup.interactive ? CacheLifetime::Long : CacheLifetime::Short};
}

void AgentSession::applySettings(const Project &project, bool isNewlyTrusted)
{
    m_hooks.setHooks(project.hooks);
    m_model.applySettings(project.settings);
    m_skills.applySettings(project);
    adoptExtensions(project);
    m_checkpoints.run(&ChangeRecorder::setFolders, project.policy.workFolders);
    if (isNewlyTrusted)
        m_promptBuilder.startProjectHooks();
    m_drafts.check();
    m_status.reportSandbox();
}

void AgentSession::adoptExtensions(const Project &project)
{
    m_smallModel.setSwitches(project.settings.sideJobs);
    m_memory.setEnabled(project.settings.sideJobs.value(QuerySource::Memory, true));
    m_subagents.applySettings(project);
    m_mcp.applySettings(project);
}

void AgentSession::afterRewind(const Rewound &rewound, const RewindChoice &choice, const RewindPoint &point)
{
    if (!choice.conversation) {
        report(rewound);
    } else {
        if (point.lastRecord.isEmpty())
            m_promptBuilder.startOver();
        m_status.reportHistory();
        if (choice.returnsPrompt && !point.prompt.isEmpty())
            report(PromptsReturned{{point.prompt}});
    }
    if (!choice.changes.isEmpty())
        report(ChangesApplied{choice.changes});
}

void AgentSession::recordChoice()
{
    const ModelInfo &model = m_model.current();
    m_transcript.useChoice({model.fullName(), model.provider.origin().toString()});
}

void AgentSession::report(const EventData &data)
{
    if (std::holds_alternative<RawEvent>(data) && !m_setup.reportRawEvents)
        return;
    if (std::holds_alternative<ResponseStarted>(data) || std::holds_alternative<TurnEnded>(data))
        recordChoice();
    for (const EventData &shown : m_approvals.filter(data))
        m_coalescer.add({m_clock.now(), shown});
    logEvent(m_setup.plan.id, data);
    react(data);
}

void AgentSession::react(const EventData &data)
{
    m_sideJobs.observe(data);
    m_memory.observe(data);
    if (std::holds_alternative<SubagentEvent>(data))
        m_drafts.noteCallsEnded();
    if (std::holds_alternative<ResponseStarted>(data))
        m_skills.refresh();
    if (const auto *ended = std::get_if<TurnEnded>(&data)) {
        if (ended->ending.isSuccess())
            QMetaObject::invokeMethod(this, &AgentSession::resumeWithReports, Qt::QueuedConnection);
        m_permissions.endTurn();
        m_status.reportBranch();
        m_drafts.noteTurnEnded();
        notifyOnceIdle();
    }
}

void AgentSession::notifyOnceIdle()
{
    const int turn = ++m_turnsEnded;
    if (!m_hooks.has(HookEvent::Notification))
        return;
    m_clock.after(std::chrono::minutes(1), this, [this, turn] {
        if (turn == m_turnsEnded && !isAtWork())
            m_hooks.run(HookCall::idlePrompt(tr("Systole waits for your next message")));
    });
}

} // namespace systole
