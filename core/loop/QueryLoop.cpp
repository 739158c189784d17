#include "core/loop/QueryLoop.h"

#include "core/base/Overloaded.h"
#include "core/base/Text.h"
#include "core/context/ResultBudget.h"
#include "core/model/PromptSize.h"

namespace systole {

using Need = CompactionJob::Need;

QueryLoop::QueryLoop(Turn &turn, Transcript &transcript, const QueryDeps &deps)
    : m_turn(turn)
    , m_transcript(transcript)
    , m_deps(deps)
{
}

void QueryLoop::startAtPendingCalls()
{
    const LastResponse last = lastResponseIn(m_transcript.records());
    m_response = makeChild<Response>(this, ModelRequest(), ModelCall::Options(), m_deps);
    connect(m_response.get(), &Response::eventEmitted, this, &QueryLoop::eventEmitted);
    m_response->adopt(last);
    drive(RunTools{last.calls, true});
}

void QueryLoop::drive(Phase phase)
{
    const auto run =
        Overloaded{[this](const Prepare &) { return prepare(); },
                   [this](const CallModel &) { return callModel(); },
                   [this](const AfterStream &stream) { return afterStream(stream); },
                   [this](const FinishWithoutTools &finish) { return finishWithoutTools(finish.reply); },
                   [this](const RunTools &tools) { return runTools(tools); },
                   [this](const Advance &next) { return advance(next); },
                   [this](const TurnResult &result) -> Phase {
                       m_response.reset();
                       emit finished(result);
                       return Waiting();
                   },
                   [](const Waiting &waiting) -> Phase { return waiting; }};
    m_isStreaming = m_runsTools = false;
    while (!std::holds_alternative<Waiting>(phase))
        phase = std::visit(run, phase);
}

/// Phase A checks the limits, and compacts the conversation if it does not fit the context window.
QueryLoop::Phase QueryLoop::prepare()
{
    if (m_turn.wantedModel)
        m_turn.state.model = *std::exchange(m_turn.wantedModel, std::nullopt);
    return awaitOrNow(m_turn.describeModel(CachePolicy::Cached), [this](const Description &model) -> Phase {
        if (const auto unusable = m_turn.useModel(model))
            return *unusable;
        if (const auto overCap = m_turn.checkSpending())
            return *overCap;
        if (const auto tooSmall = checkWindow(m_transcript.projection().prefixTokens(), m_turn.limits()))
            return *tooSmall;
        m_transcript.useModel(m_turn.state.model.fullName());
        const Need need = compactionNeed(m_turn.state);
        return await(m_deps.compactor.run(m_turn.compactionJob(need)),
                     std::bind_front(&QueryLoop::afterCompaction, this, need));
    });
}

/// Phase B streams the response. Each tool call goes to the executor as soon as the call is complete.
QueryLoop::Phase QueryLoop::callModel()
{
    m_isStreaming = true;
    m_room = roomForOutput(m_transcript.projection().tokens(), m_turn.limits());
    ModelRequest next = m_turn.request(m_turn.config, m_turn.state.model);
    next.maxOutputTokens = maxOutputTokens(m_turn.state, m_room);
    const ModelCall::Options options{m_turn.config.maxRetries, canFallBack(m_turn.state, m_turn.config)};
    m_response = makeChild<Response>(this, next, options, m_deps);
    connect(m_response.get(), &Response::eventEmitted, this, &QueryLoop::eventEmitted);
    connect(m_response.get(), &Response::usageReported, this,
            [this](const UsageRecord &usage) { m_transcript.append(usage); });
    connect(m_response.get(), &Response::completed, this,
            [this](const Reply &reply) { drive(AfterStream{reply}); });
    connect(m_response.get(), &Response::failed, this,
            [this](const ModelError &error) { drive(AfterStream{std::unexpected(error)}); });
    m_response->start();
    return Waiting();
}

/// Phase C records the response, or tries to recover if the request failed.
QueryLoop::Phase QueryLoop::afterStream(const AfterStream &stream)
{
    if (!stream.reply)
        return recover(stream.reply.error());
    const Reply &reply = *stream.reply;
    const Keep keep = whatToKeep(reply, m_turn.state, m_room);
    noteReply(reply, keep);
    recordResponse(reply.message, keep);
    return callsShouldRun(reply) ? Phase(RunTools{reply.message.toolCalls()}) : FinishWithoutTools{reply};
}

/// Phase D handles a response with no call to run: error recovery, then Stop hooks, then the token budget.
QueryLoop::Phase QueryLoop::finishWithoutTools(const Reply &reply)
{
    m_response->dropCalls();
    if (const auto resolution = resolveEarlyStop(reply, m_turn.state, m_turn.config, m_room))
        return follow(*resolution);
    if (const auto resolution = resolveMissingAnswer(reply, m_turn.state, m_deps.tools.registry))
        return follow(*resolution);
    if (const auto reminder = m_deps.reminderToAwait())
        return await(*reminder, [this, reply](bool hasCome) {
            return hasCome ? collectReminders() : askStopHooks(reply.message.text());
        });
    return askStopHooks(reply.message.text());
}

/// Phase E records the calls' results as they arrive, and then the reminders that have accumulated.
QueryLoop::Phase QueryLoop::runTools(const RunTools &tools)
{
    m_runsTools = true;
    StreamingToolExecutor &executor = m_response->executor();
    // Calls stop if the transcript cannot be saved, because an unrecorded call could be repeated after a
    // crash.
    const auto stopUnlessStored = [this, &executor] {
        if (m_turn.checkStorage())
            executor.stop();
    };
    connect(&executor, &StreamingToolExecutor::yielded, this,
            [this, calls = tools.calls, stopUnlessStored](const Message &result) {
                if (m_turn.interruption == Turn::Interruption::Suspend)
                    return;
                if (const auto call = std::ranges::find(calls, result.result()->callId, &ToolCall::id);
                    call != calls.end())
                    m_turn.state.repeatedFailures.add(*call, m_deps.tools.registry.kindOf(call->name),
                                                      result.report.outcome);
                m_transcript.add(result);
                stopUnlessStored();
            });
    connect(&executor, &StreamingToolExecutor::finished, this,
            [this, &executor, isRestart = tools.areFromEarlierRun] {
                m_runsTools = false;
                // Opening a session must not reach the model unless the user has decided something.
                if (m_turn.interruption != Turn::Interruption::None
                    || (isRestart && !executor.hasAskedUser()))
                    drive(TurnResult{EndReason::AbortedTools});
                else
                    drive(executor.hookStop() ? TurnResult{EndReason::HookStopped, *executor.hookStop()}
                                              : afterTools());
            });
    stopUnlessStored();
    executor.completeResponse(
        ResultBudget(m_turn.limits(), m_transcript.projection().scale(), m_deps.outputFolder));
    return Waiting();
}

/// Phase F takes the queued prompts, checks the limit on turns, and builds the next state.
QueryLoop::Phase QueryLoop::advance(const Advance &next)
{
    if (next.takesPrompts)
        return await(m_turn.recordPrompts(), [this, next](const PromptQueue::Admission &admission) -> Phase {
            m_turn.applyAdmission(admission);
            return Advance{next.reason};
        });
    auto state = nextState(m_turn.state, next.reason, m_turn.config);
    if (!state)
        return TurnResult{EndReason::MaxTurns};
    if (m_turn.wantedModel && next.reason == ContinueReason::NextTurn)
        state->reason = ContinueReason::ModelSwitch;
    m_turn.state = *state;
    return Prepare();
}

void QueryLoop::interrupt()
{
    if (m_runsTools) {
        m_response->executor().stop();
        return;
    }
    if (m_isStreaming) {
        const Message partial = m_response->abort();
        recordResponse(partial, isBlank(partial.text()) ? Keep::Nothing : Keep::Everything);
    }
    drive(TurnResult{EndReason::AbortedStreaming});
}

void QueryLoop::retryWithWantedModel()
{
    if (!m_isStreaming || !m_response->isWaitingToRetry())
        return;
    m_response->abort();
    drive(Advance{ContinueReason::ModelSwitch});
}

void QueryLoop::retryNow()
{
    if (m_isStreaming)
        m_response->retryNow();
    else
        m_deps.compactor.retryNow();
}

QueryLoop::Phase QueryLoop::afterCompaction(Need need, const CompactionResult &result)
{
    LoopState &state = m_turn.state;
    if (result.compacted && m_turn.config.taskBudget)
        state.taskBudgetLeft = std::max<qint64>(0, *m_turn.config.taskBudget - state.outputTokens);
    if (result.changed)
        m_transcript.appendReminders(m_deps.collectReminders());
    if (result.wantsFallback) {
        state.recoveries.removeIf([](ContinueReason tried) {
            return tried == ContinueReason::CollapseDrainRetry
                || tried == ContinueReason::ReactiveCompactRetry;
        });
        return recover(*result.wantsFallback);
    }
    if (m_turn.wantedModel)
        return Advance{ContinueReason::ModelSwitch};
    if (need == Need::Drain && !result.changed)
        return Advance{ContinueReason::ReactiveCompactRetry};
    if (need == Need::Reactive && !result.changed)
        return TurnResult::ofOverflow(m_withheldError.value_or(ModelError{ModelError::Kind::PromptTooLong}),
                                      result.failure);
    if (need == Need::Routine && result.exhausted
        && m_transcript.projection().tokens() > m_turn.limits().blocking)
        return TurnResult{
            EndReason::BlockingLimit,
            tr("The context window is full. /context shows with what; /compact or /clear makes room. %1")
                .arg(result.failure)};
    if (const auto unstored = m_turn.checkStorage())
        return *unstored;
    return CallModel();
}

QueryLoop::Phase QueryLoop::askStopHooks(const QString &answer)
{
    const HookCall stop =
        HookCall::stop(m_turn.state.stopHookBlocks > 0, answer).forSubagent(m_deps.tools.agent);
    return await(m_deps.tools.hooks.run(stop, m_turn.stopToken()),
                 [this](const HookOutcome &hooks) { return follow(resolveFinish(hooks, m_turn.state)); });
}

QueryLoop::Phase QueryLoop::afterTools()
{
    const Resolution resolution = resolveFailures(m_turn.state.repeatedFailures.endResponse());
    Phase next = follow(resolution);
    return std::holds_alternative<TurnResult>(next) ? next : collectReminders();
}

QueryLoop::Phase QueryLoop::recover(const ModelError &error)
{
    m_withheldError = error;
    if (error.namedLimit)
        m_transcript.append(namedLimit(m_turn.state.model, *error.namedLimit));
    const Next next =
        resolveError(error, m_turn.state, m_turn.config,
                     std::ranges::any_of(m_transcript.projection().messages(), &Message::hasImages));
    const auto *remedy = std::get_if<ContinueReason>(&next);
    if (remedy && *remedy == ContinueReason::WithoutThinkingRetry)
        m_transcript.add(Boundary{Boundary::Cause::ThinkingRejected});
    else if (remedy && *remedy == ContinueReason::WithoutMediaRetry)
        m_transcript.add(Boundary{Boundary::Cause::MediaRejected});
    else if (remedy && *remedy == ContinueReason::FallbackRetry)
        emit eventEmitted(FellBack{m_turn.state.model.name, m_turn.config.fallbackModel->name, error});
    return follow({next});
}

QueryLoop::Phase QueryLoop::follow(const Resolution &resolution)
{
    if (const auto *result = std::get_if<TurnResult>(&resolution.next))
        return *result;
    if (!resolution.nudge.isEmpty())
        m_transcript.add(noteToModel(resolution.nudge));
    return Advance{std::get<ContinueReason>(resolution.next), !resolution.nudge.isEmpty()};
}

/// Lets a mode switch that was waiting for the tool calls finish first, so that the reminders already report
/// the new mode.
QueryLoop::Phase QueryLoop::collectReminders()
{
    return awaitOrNow(m_deps.tools.activity.whenAllowed(Activity::Work::ToolCalls), [this](bool) -> Phase {
        if (const auto prefix = m_deps.freshPrefix())
            m_transcript.usePrefix(*prefix);
        m_transcript.appendReminders(m_deps.collectReminders());
        return Advance{ContinueReason::NextTurn, true};
    });
}

void QueryLoop::noteReply(const Reply &reply, Keep keep)
{
    m_turn.lastStop = reply.stop;
    m_withheldError.reset();
    if (seemsTruncated(m_response->request(), reply.message.usage)
        && !std::exchange(m_turn.hasWarnedOfTruncation, true))
        emit eventEmitted(
            Warning{tr("The server counted only %1 tokens, far fewer than it was sent. It seems to "
                       "drop the oldest messages, as Ollama does past OLLAMA_CONTEXT_LENGTH. Raise "
                       "the server's limit, and set “contextWindow” to it.")
                        .arg(reply.message.usage.promptSize())});
    m_turn.state.consecutivePauses =
        reply.stop == StopReason::Paused ? m_turn.state.consecutivePauses + 1 : 0;
    m_turn.state.outputTokens += keep == Keep::Nothing ? 0 : reply.message.usage.output;
    if (keep != Keep::Nothing && m_turn.config.autoCompact && !m_turn.checkSpending())
        m_deps.compactor.noteAnswered(m_response->request(), m_turn.limits());
}

void QueryLoop::recordResponse(const Message &message, Keep keep)
{
    if (keep == Keep::Nothing) {
        emit eventEmitted(ResponseDiscarded());
        return;
    }
    Message kept = message;
    kept.cutOff = keep == Keep::UpToFirstCall;
    if (kept.cutOff)
        kept.blocks.resize(std::ranges::find_if(message.blocks, &Block::as<ToolCall>)
                           - message.blocks.begin());
    m_transcript.add(kept);
}

} // namespace systole
