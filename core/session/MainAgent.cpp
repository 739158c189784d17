#include "core/session/MainAgent.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/context/CacheMiss.h"
#include "core/context/ContextUse.h"
#include "core/conversation/TokenEstimate.h"

using namespace Qt::StringLiterals;

namespace systole {

void MainAgent::open()
{
    m_skills.open(m_setup.plan.project);
    applyExtensions(m_setup.plan.project);
    m_team.open();
}

void MainAgent::runStartHooks()
{
    m_host.hooks.setModel(m_model.current().id);
    using enum SessionChoice::Kind;
    const SessionChoice::Kind kind = m_setup.plan.kind;
    m_promptBuilder.start(kind == Stored           ? u"resume"_s
                              : kind == AfterClear ? u"clear"_s
                                                   : u"startup"_s,
                          kind != Stored);
}

void MainAgent::applySettings(const Project &project, bool isNewlyTrusted)
{
    m_model.applySettings(project.settings);
    m_skills.applySettings(project);
    applyExtensions(project);
    if (isNewlyTrusted)
        m_promptBuilder.startProjectHooks();
}

void MainAgent::applyExtensions(const Project &project)
{
    m_smallModel.setSwitches(project.settings.sideJobs);
    m_memory.setEnabled(project.settings.sideJobs.value(QuerySource::Memory, true));
    m_subagents.applySettings(project);
    m_mcp.applySettings(project);
}

std::optional<PendingCalls> MainAgent::takePendingCalls()
{
    if (m_setup.plan.kind != SessionChoice::Kind::Stored)
        return std::nullopt;
    auto pending = m_setup.interactive && m_model.blockedReason().isEmpty()
        ? m_pendingFile.load(m_transcript.records())
        : std::nullopt;
    if (!pending)
        m_pendingFile.remove();
    return pending;
}

void MainAgent::restart(const PendingCalls &pending)
{
    if (!m_draft.readiness())
        return;
    m_host.shell.setFolder(pending.folder);
    for (const auto &[path, file] : pending.seenFiles.asKeyValueRange())
        m_host.seenFiles.add(
            {path, file, {0, std::numeric_limits<int>::max()}, m_host.workspace.status(path)});
    m_pendingQuestionId = QString();
    m_turns.restartCalls(config());
}

void MainAgent::storePending(const PendingCalls &pending)
{
    if (m_pendingFile.save(pending))
        m_pendingQuestionId = pending.questionId;
    else
        forgetPending();
}

void MainAgent::forgetPending()
{
    if (!m_isClosing && std::exchange(m_pendingQuestionId, std::nullopt))
        m_pendingFile.remove();
}

Result<Submitted> MainAgent::submit(Prompt prompt, Delivery delivery)
{
    if (const auto allowed = m_host.activity.checkMayStart(Activity::Work::Turn); !allowed) {
        report(PromptsReturned{{prompt}});
        return fail(allowed);
    }
    const Result<void> ready = readinessFor(prompt);
    // A headless run skips this: it has only just read its settings, and might never change a file.
    if (ready && m_setup.interactive && m_turns.isIdle()) {
        m_host.permissions.reload();
        m_host.checkpoints.run(&ChangeRecorder::warmUp);
    }
    const bool isCustom = m_skills.isCommand(prompt.text) || McpHub::isCommand(prompt.text);
    const auto command = !ready ? fail(ready)
        : isCustom              ? std::optional<SlashCommand>()
                                : SlashCommand::parse(prompt.text);
    if (command && !*command) {
        // The conversation needs a user message with text, and the session needs text for its title.
        if (isBlank(prompt.text) && !prompt.attachments.isEmpty())
            prompt.text = prompt.attachments.first().name;
        m_turns.submit(prompt, config(), delivery);
        return {};
    }
    if (!prompt.attachments.isEmpty())
        report(PromptsReturned{{{.attachments = prompt.attachments}}});
    if (command)
        return m_slashCommands.run(**command, prompt.text, delivery);
    report(CommandAnswered{prompt.text, command.error().message, CommandAnswered::Kind::Error});
    return {};
}

Result<void> MainAgent::startAttempts(const request::StartAttempts &wanted)
{
    const QString &text = wanted.prompt.text;
    if (m_skills.isCommand(text) || McpHub::isCommand(text)
        || SlashCommand::parse(text).value_or(std::nullopt))
        return fail(ErrorKind::InvalidInput, tr("A slash command cannot be sent to attempts."));
    m_host.permissions.reload();
    Result<void> started = readinessFor(wanted.prompt);
    started = started ? m_attempts.start(wanted) : started;
    if (started) // The window shows a session's cost from its first measurement on.
        report(measureContext(m_transcript.projection(), m_model.current()));
    return started;
}

Result<void> MainAgent::readinessFor(const Prompt &prompt) const
{
    const auto command = SlashCommand::parse(prompt.text).value_or(std::nullopt);
    if (const QString reason = m_model.blockedReason();
        !reason.isEmpty() && (!command || command->reachesModel()))
        return fail(ErrorKind::Conflict, reason);
    return m_draft.readiness();
}

void MainAgent::stop()
{
    m_promptBuilder.stopHooks();
    m_slashCommands.stopHooks();
    m_sideQuestion.stop();
    m_smallModel.stop();
    m_turns.stop(m_isClosing && hasPendingCalls() ? Turn::Interruption::Suspend : Turn::Interruption::Stop);
    m_subagents.stopAll();
    m_team.stopAll();
    m_attempts.stop();
    m_mcp.releaseLocksOf(m_host.runner);
}

void MainAgent::retryNow()
{
    m_sideQuestion.retryNow();
    m_turns.retryNow();
}

Result<void> MainAgent::raiseSpendingCap()
{
    const auto pause =
        checkSpending(m_transcript.usageTotals().total(), {.model = m_model.current()}, config());
    if (!pause || !pause->canResume || !mayResume())
        return fail(ErrorKind::Conflict, tr("The spending cap is not in the way now."));
    m_spendingCap = *m_transcript.usageTotals().total().dollars + *m_setup.plan.project.settings.maxDollars;
    if (!m_turns.resume(config()))
        report(Warning{tr("The cap is now $%1.").arg(*m_spendingCap, 0, 'f', 2)});
    return {};
}

bool MainAgent::mayResume() const
{
    return !m_isClosing && m_turns.isIdle() && m_host.activity.checkMayStart(Activity::Work::Turn)
        && readinessFor({});
}

void MainAgent::resumeWithReports()
{
    if ((!m_subagents.hasReport() && !m_team.hasReport()) || !mayResume())
        return;
    m_transcript.appendReminders(collectReminders());
    m_turns.resume(config());
}

void MainAgent::beginClosing()
{
    m_isClosing = true;
    stop();
}

QFuture<bool> MainAgent::finishClosing()
{
    m_subagents.recordPendingReports();
    return m_mcp.close();
}

ContextReport MainAgent::inspect() const
{
    const Projection &projection = m_transcript.projection();
    QList<LoadedInstruction> loaded;
    for (const Instruction &each : m_promptBuilder.instructions())
        loaded.append({displayPath(each.path, m_host.workspace.root()), each.scope,
                       projection.scaled(estimateTokens(each.text))});
    return {contextUseOf(projection, limitsFor(m_model.current(), projection), config().autoCompact),
            m_transcript.usageTotals(), m_spendingCap, lastCacheMiss(m_transcript.records()), loaded};
}

QList<SlashCommand::Help> MainAgent::commands()
{
    m_skills.rescan();
    return m_skills.commands() + m_mcp.commands();
}

Result<ModelRequest> MainAgent::sideConversation() const
{
    // Prefer the model that wrote the thinking blocks in the history, because its prompt cache is warm.
    const Projection &projection = m_transcript.projection();
    const ModelInfo &current = m_model.current();
    const ModelName bound = projection.boundModel().value_or(current.fullName());
    const bool isOther = bound.provider == current.provider.name && bound.id != current.id;
    const ModelInfo model = isOther ? modelOn(current.provider, bound.id) : current;
    if (const QString reason = m_model.blockedReason(); !reason.isEmpty())
        return fail(ErrorKind::Unavailable, reason);
    if (const auto overCap = checkSpending(m_transcript.usageTotals().total(), {.model = model}, config()))
        return fail(ErrorKind::Unavailable, overCap->explanation());

    ModelRequest request = m_turns.request(config(), model);
    request.messages = bound == model.fullName()
        ? projection.settledMessages()
        : projection.after({Boundary::Cause::ModelChanged}).messages();
    request.source = QuerySource::SideQuestion;
    return request;
}

std::optional<QFuture<Expanded>> MainAgent::expand(const QString &prompt, const std::stop_token &stop)
{
    if (McpHub::isCommand(prompt))
        return m_mcp.expand(prompt, stop);
    return m_skills.isCommand(prompt) ? m_skills.expand(prompt, stop) : m_mcp.attachResources(prompt, stop);
}

QueryConfig MainAgent::config() const
{
    const Settings &settings = m_setup.plan.project.settings;
    return {.model = m_model.current(),
            .fallbackModel = m_model.fallback(),
            .effort = m_model.effort(),
            .maxTurns = settings.maxTurns,
            .maxDollars = m_spendingCap,
            .taskBudget = settings.taskBudget,
            .maxRetries = settings.maxRetries,
            .autoCompact = settings.autoCompact,
            .cacheLifetime = m_setup.interactive ? CacheLifetime::Long : CacheLifetime::Short};
}

QFuture<TurnContext> MainAgent::buildContext()
{
    // Adding tools later invalidates the prompt cache, so even an interactive session briefly waits for the
    // MCP servers to start.
    const Milliseconds mcpTimeout = m_setup.interactive ? std::chrono::seconds(3) : McpServer::startTimeout;
    const auto built = chainFuture(m_mcp.whenStarted(mcpTimeout), this,
                                   [this](bool) { return m_promptBuilder.buildContext(m_model.current()); });
    return chainFuture(built, this, [this](const TurnContext &context) {
        return chainFuture(m_memory.recalled(), this, [context](bool) { return readyFuture(context); });
    });
}

QList<Message> MainAgent::collectReminders()
{
    const ContextLimits limits = limitsFor(m_model.current(), m_transcript.projection());
    return m_promptBuilder.collectReminders(limits) + m_draft.takeReminders() + m_mcp.reminders()
        + m_memory.takeReminders() + m_subagents.takeReminders(limits.skillList) + m_team.takeMail();
}

std::optional<QFuture<bool>> MainAgent::reminderToAwait()
{
    // An interactive turn does not wait: its jobs go on, and a subagent's report starts a new turn.
    if (m_setup.interactive)
        return std::nullopt;
    auto report = m_subagents.nextReport();
    if (!report || m_team.hasReport())
        report = m_team.nextReport();
    return report ? report : m_lastJobs.wait();
}

void MainAgent::recordChoice()
{
    const ModelInfo &model = m_model.current();
    m_host.hooks.setModel(model.id);
    ModelChoice choice{model.fullName(), model.provider.origin().toString()};
    if (m_setup.interactive) {
        choice.mode = m_host.permissions.policy().mode;
        choice.effort = m_model.effort();
    }
    m_transcript.useChoice(choice);
}

void MainAgent::notifyOnceIdle()
{
    const int turn = ++m_turnsEnded;
    if (!m_host.hooks.has(HookEvent::Notification))
        return;
    m_host.clock.after(std::chrono::minutes(1), this, [this, turn] {
        if (turn == m_turnsEnded && !m_host.activity.isRunning(Activity::Work::Turn))
            m_host.hooks.run(HookCall::idlePrompt(tr("Systole waits for your next message")));
    });
}

void MainAgent::report(const EventData &event)
{
    const auto *ended = std::get_if<TurnEnded>(&event);
    const bool isNewResponse = std::holds_alternative<ResponseStarted>(event);
    if (isNewResponse || ended)
        recordChoice();
    // Restarted calls that get to run without a question must not be restarted once more.
    if (m_pendingQuestionId == QString() && (ended || std::holds_alternative<ToolStarted>(event)))
        forgetPending();
    const auto *todos = std::get_if<TodosChanged>(&event);
    emit eventEmitted(todos ? TodosChanged{m_team.withTasks(todos->todos)} : event);

    m_skillImprover.observe(event);
    m_sideJobs.observe(event);
    m_memory.observe(event);
    if (isNewResponse)
        m_skills.refresh();
    if (ended && ended->turnResult.isSuccess())
        QMetaObject::invokeMethod(this, &MainAgent::resumeWithReports, Qt::QueuedConnection);
    if (ended) {
        m_host.permissions.endTurn();
        notifyOnceIdle();
    }
    releaseServersIfIdle();
}

void MainAgent::releaseServersIfIdle()
{
    if (m_turns.isIdle() && m_subagents.isIdle())
        m_mcp.releaseLocksOf(m_host.runner);
}

} // namespace systole
