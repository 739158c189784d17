#include "core/calls/StreamingToolExecutor.h"

#include "core/base/Paths.h"
#include "core/calls/EditBatch.h"
#include "core/permissions/RuleSuggestion.h"

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {

StreamingToolExecutor::StreamingToolExecutor(const ToolEnvironment &environment)
    : m_environment(environment)
{
}

StreamingToolExecutor::~StreamingToolExecutor()
{
    withdrawQuestions();
}

void StreamingToolExecutor::add(const ToolCall &sent)
{
    const ToolCall call = m_environment.registry.normalized(sent);
    const auto invocation = m_environment.registry.prepare(call);
    Slot &slot = m_slots.emplace_back(
        Slot{call, m_environment.registry.kindOf(call.name), invocation.value_or(Invocation())});
    // A call with hooks also runs alone, because a hook may have side effects.
    const auto *sideEffect = std::get_if<SideEffectWork>(&slot.invocation.work);
    slot.runsAlone = std::holds_alternative<EditWork>(slot.invocation.work)
        || (sideEffect && sideEffect->runsAlone) || m_environment.hooks.watchesTool(call.name);
    emit eventEmitted(ToolQueued{call.id, call.name, slot.kind,
                                 slot.invocation.label(m_environment.workspace), slot.invocation.purpose,
                                 call.input});
    if (!invocation)
        complete(slot, ToolOutput::failure(invocation.error()));
    advance();
}

void StreamingToolExecutor::addFinished(const ToolCall &call, const CallReport &report)
{
    m_slots.push_back({.call = call,
                       .kind = m_environment.registry.kindOf(call.name),
                       .state = Slot::State::Yielded,
                       .output = {report}});
    ++m_yielded;
}

void StreamingToolExecutor::completeResponse(const ResultLimiter &limiter)
{
    m_limiter = limiter;
    m_responseComplete = true;
    m_token.emplace(m_environment.activity, Activity::Work::ToolCalls);
    advance();
}

void StreamingToolExecutor::stop()
{
    m_stop.request_stop();
    for (const Slot &slot : m_slots) {
        if (slot.lock)
            slot.lock->cancel();
    }
    withdrawQuestions();
    advance();
}

void StreamingToolExecutor::discard()
{
    m_finished = true;
    m_token.reset();
    stop();
}

void StreamingToolExecutor::withdrawQuestions()
{
    for (const QString &id : std::exchange(m_questionIds, {}))
        m_environment.approvals.withdraw(id);
}

/// Returns true while the session enters or leaves draft mode, when it is unknown whether a call would work
/// on the project or on the draft. Calls advance() once the switch is over.
bool StreamingToolExecutor::waitsForDraft()
{
    if (m_environment.activity.checkMayStart(Activity::Work::ToolCalls))
        return false;
    if (!std::exchange(m_isWaitingForDraft, true))
        whenFinished(m_environment.activity.whenAllowed(Activity::Work::ToolCalls), this, [this](bool) {
            m_isWaitingForDraft = false;
            advance();
        });
    return true;
}

void StreamingToolExecutor::advance()
{
    startWhatCanRun();
    if (m_responseComplete)
        yieldCompleted();
}

void StreamingToolExecutor::startWhatCanRun()
{
    int executing = 0;
    for (std::size_t index = m_yielded; index < m_slots.size() && !m_isJudgingTrial; ++index) {
        Slot &slot = m_slots[index];
        if (const auto reason = slot.state == Slot::State::Queued ? reasonToSkip(slot) : std::nullopt)
            complete(slot, {{ToolOutcome::Cancelled}, *reason});
        if (slot.state == Slot::State::Completed || slot.state == Slot::State::OnTrial)
            continue;
        if (m_environment.trial && slot.kind != ToolKind::Command)
            break;

        const bool isReadOnly = !slot.runsAlone && std::holds_alternative<ReadOnlyWork>(slot.invocation.work);
        const bool mayStart = (isReadOnly || m_responseComplete)
            && executing < (slot.runsAlone ? 1 : maxConcurrentCalls) && !waitsForDraft();
        if (slot.state == Slot::State::Queued && mayStart)
            checkEach(groupFrom(index), 0);
        if (slot.runsAlone || !mayStart)
            return;
        ++executing;
    }
    judgeTrial();
}

void StreamingToolExecutor::yieldCompleted()
{
    while (!m_finished && m_yielded < m_slots.size() && m_slots[m_yielded].state == Slot::State::Completed) {
        const int callsLeft = m_slots.size() - m_yielded;
        Slot &slot = m_slots[m_yielded++];
        slot.state = Slot::State::Yielded;
        const ToolOutput output = m_limiter ? m_limiter(slot.output, callsLeft) : slot.output;
        const ToolOutcome outcome = output.report.outcome;
        ToolResult result{slot.call.id, output.text, output.images,
                          outcome != ToolOutcome::Succeeded && outcome != ToolOutcome::PartlyApplied};

        if (output.readRange)
            m_environment.seenFiles.add(*output.readRange);
        if (output.todos)
            emit eventEmitted(TodosChanged{*output.todos});
        for (const QString &context : std::as_const(slot.hookContext))
            result.text += u"\nFrom one of the user's hooks: "_s + context;
        if (!output.report.userNote.isEmpty())
            result.text += u"\nThe user's note: "_s + output.report.userNote;
        emit yielded({.author = Author::Tool, .blocks = {{result}}, .report = output.report});
    }
    if (m_yielded == m_slots.size() && !std::exchange(m_finished, true)) {
        m_token.reset();
        emit finished();
    }
}

std::optional<QString> StreamingToolExecutor::reasonToSkip(const Slot &slot) const
{
    if (m_stop.stop_requested())
        return ToolOutput::notRun().text;
    if (slot.kind == ToolKind::Read || slot.kind == ToolKind::Search || slot.kind == ToolKind::Web)
        return std::nullopt;
    for (auto earlier = m_slots.begin(); &*earlier != &slot; ++earlier) {
        const ToolOutcome outcome = earlier->output.report.outcome;
        if (outcome == ToolOutcome::Succeeded || outcome == ToolOutcome::Cancelled)
            continue;
        if (earlier->kind == ToolKind::Command)
            return u"Not run, because a command before it in the same response failed, was denied, or had its changes dropped."_s;
        if (earlier->kind == ToolKind::Edit && slot.kind == ToolKind::Command)
            return u"Not run, because an edit before it in the same response was not applied in full."_s;
    }
    return std::nullopt;
}

/// Returns the call at `index` and, if it is an edit, the edits that directly follow. Marks them as
/// executing.
StreamingToolExecutor::Slots StreamingToolExecutor::groupFrom(std::size_t index)
{
    const auto isEdit = [](const Slot &slot) { return slot.kind == ToolKind::Edit; };
    Slots group{&m_slots[index]};
    for (++index; isEdit(*group.first()) && index < m_slots.size() && isEdit(m_slots[index]); ++index) {
        if (m_slots[index].state == Slot::State::Queued)
            group.append(&m_slots[index]);
    }
    for (Slot *slot : std::as_const(group))
        slot->state = Slot::State::Executing;
    return group;
}

void StreamingToolExecutor::checkEach(const Slots &group, qsizetype index)
{
    Slot &slot = *group[index];
    whenFinished(PermissionCheck::run(slot.call, slot.invocation, m_environment, m_stop.get_token(), this),
                 this, [this, &slot, group, index](const Result<CheckedCall> &checked) {
                     // A command that runs on the real files has to wait for the trial, and is checked anew.
                     if (m_environment.trial && checked && checked->action.place != Place::Trial) {
                         slot.state = Slot::State::Queued;
                         judgeTrial();
                         return;
                     }
                     admit(slot, checked);
                     if (index + 1 < group.size())
                         checkEach(group, index + 1);
                     else if (std::holds_alternative<EditWork>(slot.invocation.work))
                         runEdits(group);
                     else if (slot.state == Slot::State::Executing)
                         askThenRun(slot);
                     advance();
                 });
}

void StreamingToolExecutor::admit(Slot &slot, const Result<CheckedCall> &checked)
{
    if (checked) {
        applyHookResult(slot, checked->hooks);
        emit eventEmitted(PermissionDecided{slot.call.id, checked->verdict, checked->call.input});
    }
    if (m_stop.stop_requested()) {
        complete(slot, ToolOutput::notRun());
    } else if (!checked) {
        complete(slot, ToolOutput::failure(checked.error()));
    } else if (checked->verdict.outcome == Permission::Deny) {
        const QStringList rules = suggestRules(m_environment.policy, checked->action);
        emit eventEmitted(PermissionDenied{slot.call, rules,
                                           checked->verdict.step == Verdict::Step::LeavesSandbox
                                               ? checked->action.sandboxProblem
                                               : QString()});
        complete(slot, checked->denial(m_environment.policy, rules));
    } else {
        slot.checked = *checked;
        slot.invocation = checked->invocation;
    }
}

void StreamingToolExecutor::runEdits(const Slots &group)
{
    QList<EditCall> calls;
    EditBatch::Ask review;
    for (Slot *slot : group) {
        if (slot->state != Slot::State::Executing)
            continue;
        calls.append({slot->call.id, slot->checked->action.realPath,
                      std::get<EditWork>(slot->invocation.work),
                      std::bind_front(isHiddenFromSearch, m_environment.policy)});
        if (slot->checked->verdict.outcome == Permission::Ask)
            review = [this](const ReviewRequest &request) { return ask(request); };
        slot->startTime = m_environment.clock.now();
        emit eventEmitted(ToolStarted{slot->call.id});
    }

    auto *edits = new EditBatch(calls, m_environment, review, m_stop.get_token(), this);
    connect(edits, &EditBatch::eventEmitted, this, &StreamingToolExecutor::eventEmitted);
    connect(edits, &EditBatch::completed, this,
            [this, group](const QString &callId, const ToolOutput &output) {
                conclude(**std::ranges::find(group, callId, [](const Slot *slot) { return slot->call.id; }),
                         output);
            });
    edits->start();
}

void StreamingToolExecutor::askThenRun(Slot &slot)
{
    if (slot.checked->verdict.outcome == Permission::Allow) {
        runInTurn(slot);
        return;
    }
    if (!std::exchange(slot.runsAlone, true)) {
        // A call that needs approval is queued again to run alone, like a command. So only one question is
        // open at a time, and no question comes from a response that is later discarded.
        slot.state = Slot::State::Queued;
        return;
    }
    emit eventEmitted(ToolWaiting{slot.call.id});
    whenFinished(
        ask(slot.checked->question(m_environment)).decision, this, [this, &slot](const Decision &decision) {
            slot.approvalNote = decision.note;
            slot.checked->action.isApproved = decision.approved;
            if (m_stop.stop_requested())
                complete(slot, ToolOutput::notRun());
            else if (!decision.approved)
                complete(slot,
                         {{ToolOutcome::Denied},
                          u"The user denied this call. Do not try to get the same effect another way."_s});
            else
                runInTurn(slot);
            advance();
        });
}

void StreamingToolExecutor::evaluateAgain(Slot &slot, const QString &checkpointProblem)
{
    CheckedCall checked = *slot.checked;
    checked.action.checkpointProblem = checkpointProblem;
    checked.verdict = evaluate(m_environment.policy, checked.action);
    checked.hooks.context.clear(); // The slot already holds this context.
    slot.lock.reset();
    admit(slot, checked);
    if (slot.state == Slot::State::Executing)
        askThenRun(slot);
    advance();
}

void StreamingToolExecutor::runInTurn(Slot &slot)
{
    if (slot.kind != ToolKind::Command && slot.kind != ToolKind::Mcp) {
        run(slot);
        return;
    }
    slot.lock = std::make_unique<AsyncMutex::Lock>(m_environment.runner.foreground());
    whenFinishedOrNow(slot.lock->acquired(), this, [this, &slot](bool isAcquired) {
        if (isAcquired)
            run(slot);
        else
            conclude(slot, ToolOutput::notRun());
    });
}

void StreamingToolExecutor::run(Slot &slot)
{
    slot.startTime = m_environment.clock.now();
    emit eventEmitted(ToolStarted{slot.call.id});
    const ToolEnvironment &parts = m_environment;
    QFuture<ToolOutput> output;
    if (const auto *readOnly = std::get_if<ReadOnlyWork>(&slot.invocation.work)) {
        const QString target = slot.checked->action.realPath;
        // A search of a secret path has been approved, so only read rules hide files from it.
        const auto test = parts.policy.isSecret(target) ? isRestrictedByReadRule : isHiddenFromSearch;
        const auto isHidden = [policy = parts.policy, target, test](const QString &path) {
            return path != target && test(policy, path);
        };
        output = readOnly->run({parts.workspace, target, isHidden, parts.pool, this, m_stop.get_token()});
    } else {
        const auto showOutput = [this, id = slot.call.id](const QString &tail) {
            emit eventEmitted(ToolProgress{id, tail});
        };
        const auto askUser = [this, id = slot.call.id](const ApprovalRequest::Subject &subject) {
            emit eventEmitted(ToolWaiting{id});
            return ask(subject).decision;
        };
        output = std::get<SideEffectWork>(slot.invocation.work)
                     .run({slot.checked->action, parts.policy, parts.shell, parts.runner, parts.clock, this,
                           m_stop.get_token(), showOutput, askUser, slot.call.id,
                           parts.agent.value_or(AgentName()).id, parts.sharesWorkingDirectory, parts.trial,
                           parts.readsAreWatched(), &parts.registry});
    }
    whenFinished(output, this, [this, &slot](const ToolOutput &result) {
        if (result.endsTurn)
            applyHookResult(slot, {.stop = result.text});
        if (result.trial)
            holdOnTrial(slot, result);
        else if (result.checkpointProblem.isEmpty())
            conclude(slot, result);
        else
            evaluateAgain(slot, result.checkpointProblem);
    });
}

void StreamingToolExecutor::holdOnTrial(Slot &slot, const ToolOutput &output)
{
    slot.state = Slot::State::OnTrial;
    slot.lock.reset();
    slot.output = output;
    slot.output.trial.reset();
    m_onTrial.append(&slot);
    m_environment.trial = output.trial;
    if (output.trialJob && !output.trialJob->hasEnded()) {
        m_environment.trials.judgeWhenEnded(trialCaseOf(m_onTrial), output.trialJob);
        m_environment.trial.reset();
        concludeTrial(
            std::exchange(m_onTrial, {}),
            {.text =
                 u"It runs on a throwaway copy of the project. Its changes, and those of the commands just "
                 "before it, are judged when it ends. Until then, other calls do not see them."_s});
    } else if (output.trial->isUntouched()) {
        judgeTrial();
    } else {
        advance();
    }
}

void StreamingToolExecutor::judgeTrial()
{
    if (!m_environment.trial)
        return;
    m_isJudgingTrial = true;
    const Slots held = std::exchange(m_onTrial, {});
    const TrialJudge::Case trialCase = trialCaseOf(held);
    const QString folder = m_environment.folder();
    m_environment.trial.reset();
    whenFinished(
        m_environment.trials.judge(trialCase, this), this, [this, held, folder](TrialOutcome outcome) {
            m_isJudgingTrial = false;
            if (m_environment.folder() != folder)
                outcome.text +=
                    u"\nThe working directory went with that, and is now %1"_s.arg(m_environment.folder());
            concludeTrial(held, outcome);
        });
}

TrialJudge::Case StreamingToolExecutor::trialCaseOf(const Slots &held)
{
    QStringList commands;
    for (const Slot *slot : held)
        commands.append(slot->invocation.command);
    const auto review = [this, held](const ReviewRequest &request, const QString &summary) {
        for (const Slot *slot : held)
            emit eventEmitted(ToolWaiting{slot->call.id, {}, slot == held.last() ? summary : QString()});
        return ask(request);
    };
    const bool hookChecksEdits =
        m_environment.hooks.guardsTool(u"Edit"_s) || m_environment.hooks.guardsTool(u"Write"_s);
    return {m_environment.trial, commands, held.last()->output.text, m_environment.policy,
            hookChecksEdits,     review,   m_stop.get_token()};
}

/// The last of the commands gets the report, since it is not known which of them made which change.
void StreamingToolExecutor::concludeTrial(const Slots &held, const TrialOutcome &outcome)
{
    ToolOutput &last = held.last()->output;
    if (!outcome.text.isEmpty())
        last.text = last.text.trimmed() + u'\n' + outcome.text;
    // An outcome without a text says that nothing has changed, which is true of each command.
    const bool isJoint = held.size() > 1 && !outcome.text.isEmpty();
    for (Slot *slot : outcome.report.summary.isEmpty() ? Slots() : isJoint ? held.last(1) : held) {
        QString &summary = slot->output.report.summary;
        summary += (summary.isEmpty() ? QString() : u" · "_s)
            + (isJoint ? tr("%1 commands together: %2").arg(held.size()).arg(outcome.report.summary)
                       : outcome.report.summary);
    }
    CallReport &report = last.report;
    report.outcome = report.outcome == ToolOutcome::Succeeded ? outcome.report.outcome : report.outcome;
    report.lines = outcome.report.lines;
    report.userNote = outcome.report.userNote;
    if (outcome.isDenied)
        emit eventEmitted(PermissionDenied{held.last()->call, outcome.rules});

    // No later call may start before these have had their hooks.
    for (Slot *slot : held)
        slot->state = Slot::State::Executing;
    for (Slot *slot : held)
        conclude(*slot, ToolOutput(slot->output));
}

Approvals::Pending StreamingToolExecutor::ask(const ApprovalRequest::Subject &subject)
{
    Approvals::Pending pending = m_environment.approvals.ask(subject, m_environment.agentTask);
    m_questionIds.append(pending.id);
    if (m_stop.stop_requested())
        withdrawQuestions();
    else if (const auto calls = m_environment.notePending ? pendingCalls(pending.id) : std::nullopt)
        m_environment.notePending(*calls);
    m_environment.hooks.run(HookCall::permissionPrompt(tr("Systole waits for your decision")),
                            m_stop.get_token());
    return pending;
}

/// Returns nullopt if a call without a result may have had an effect, or depends on a state that is not
/// stored.
std::optional<PendingCalls> StreamingToolExecutor::pendingCalls(const QString &questionId) const
{
    using enum ToolKind;
    if (m_yielded == m_slots.size())
        return std::nullopt;
    const Slot &first = m_slots[m_yielded];
    // A command on trial may have changed the folder since it was checked.
    PendingCalls pending{.questionId = questionId,
                         .folder = first.checked && first.kind == Command ? first.checked->action.folder
                                                                          : m_environment.folder()};
    for (const Slot &slot : m_slots | std::views::drop(m_yielded)) {
        // A command that has started and has no result yet ran on trial, which left nothing behind.
        const bool mayHaveHadEffect = slot.startTime != Milliseconds()
            && (slot.kind == Agent || slot.kind == Mcp || slot.kind == Skill);
        if (mayHaveHadEffect || (slot.kind == Command && !m_environment.shell.variables().isEmpty()))
            return std::nullopt;
        pending.callIds.append(slot.call.id);
        const Workspace &files = m_environment.workspace;
        const QString path = slot.kind == Edit
            ? files.resolve(files.absolute(slot.invocation.path)).value_or(QString())
            : QString();
        if (const auto seen = m_environment.seenFiles.wholeFile(path))
            pending.seenFiles.insert(path, *seen);
    }
    return pending;
}

/// Completes a call that has run, after its PostToolUse or PostToolUseFailure hooks have finished.
void StreamingToolExecutor::conclude(Slot &slot, const ToolOutput &output)
{
    const ToolOutcome outcome = output.report.outcome;
    if (!m_environment.hooks.watchesTool(slot.call.name) || outcome == ToolOutcome::Cancelled
        || (outcome == ToolOutcome::Rejected && slot.kind != ToolKind::Command)) {
        complete(slot, output);
        advance();
        return;
    }
    m_awaitingHooks.append({&slot, output});
    if (m_awaitingHooks.size() == 1)
        runNextHooks();
}

void StreamingToolExecutor::runNextHooks()
{
    const auto &[waiting, result] = m_awaitingHooks.constFirst();
    const HookCall hookCall = HookCall::afterTool(waiting->checked->call, waiting->checked->action,
                                                  result.text, result.report.outcome == ToolOutcome::Failed,
                                                  m_environment.clock.now() - waiting->startTime)
                                  .forSubagent(m_environment.agent);
    const bool mayWrite = !std::holds_alternative<ReadOnlyWork>(waiting->invocation.work);
    whenFinished(mayWrite ? m_environment.hooks.runObserved(hookCall, m_stop.get_token())
                          : m_environment.hooks.run(hookCall, m_stop.get_token()),
                 this, [this](const HookOutcome &hooks) {
                     auto [slot, output] = m_awaitingHooks.takeFirst();
                     // After a stop the output is withheld, because the hook might have been about to redact
                     // a secret.
                     if (hooks.updatedOutput || m_stop.stop_requested())
                         output = {
                             output.report,
                             hooks.updatedOutput.value_or(
                                 u"The call ran, but the turn was stopped before its result was ready."_s)};
                     slot->hookContext += hooks.objections;
                     applyHookResult(*slot, hooks);
                     complete(*slot, output);
                     if (!m_awaitingHooks.isEmpty())
                         runNextHooks();
                     advance();
                 });
}

void StreamingToolExecutor::applyHookResult(Slot &slot, const HookOutcome &hooks)
{
    slot.hookContext += hooks.context;
    if (hooks.stop) {
        m_hookStop = hooks.stop;
        m_stop.request_stop();
    }
}

void StreamingToolExecutor::complete(Slot &slot, const ToolOutput &output)
{
    slot.state = Slot::State::Completed;
    slot.lock.reset();
    slot.output = output;
    slot.output.report.userNote += slot.approvalNote;
    emit eventEmitted(ToolFinished{slot.call.id, slot.output.report, output.text});
}

} // namespace systole
