#include "core/loop/QueryLoop.h"

#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/context/Compaction.h"
#include "core/context/ContextUse.h"
#include "core/context/ResultBudget.h"
#include "core/model/PromptSize.h"

using namespace Qt::StringLiterals;

namespace systole {

using Need = CompactionJob::Need;

constexpr Milliseconds noticeableWait(200);

QueryLoop::QueryLoop(Transcript &transcript, QueryDeps deps, QObject *parent)
    : QObject(parent)
    , m_transcript(transcript)
    , m_deps(std::move(deps))
    , m_queue(transcript, m_deps)
{
    Compactor *compactor = &m_deps.compactor;
    connect(&transcript, &Transcript::appended, this, &QueryLoop::reportRecord);
    connect(&m_queue, &PromptQueue::eventEmitted, this, &QueryLoop::eventEmitted);
    connect(compactor, &Compactor::summarising, this,
            [this](bool underWay) { emit eventEmitted(Summarising{underWay}); });
    connect(compactor, &Compactor::retryScheduled, this,
            [this](const RetryWait &wait) { emit eventEmitted(RetryScheduled{wait}); });
    connect(compactor, &Compactor::warned, this,
            [this](const QString &text) { emit eventEmitted(Warning{text}); });
}

void QueryLoop::submit(const Prompt &prompt, const QueryConfig &config, Delivery delivery)
{
    if (prompt.isEmpty())
        return;
    m_nextConfig = config;
    m_queue.add(prompt);
    if (isIdle()) {
        takePrompts();
        return;
    }
    m_queue.reportQueue();
    if (delivery == Delivery::Now)
        sendQueuedNow();
}

bool QueryLoop::resume(const QueryConfig &config)
{
    const QList<MessagePtr> messages = m_transcript.projection().messages();
    if (messages.isEmpty() || messages.last()->author == Author::Model)
        return false;
    const LoopState paused = m_state;
    beginTurn(config);
    m_state.outputTokens = paused.outputTokens;
    m_state.tokenBudget = paused.tokenBudget;
    buildContext();
    return true;
}

void QueryLoop::compact(const QString &focus, const QueryConfig &config)
{
    beginTurn(config);
    describeModel(CachePolicy::Fresh, [this, focus] { compactOnRequest(focus); });
}

void QueryLoop::compactOnRequest(const QString &focus)
{
    if (const auto ending = checkSpending(m_deps.spending.total(), m_state, m_config)) {
        endTurn(*ending);
        return;
    }
    m_transcript.useModel(m_state.model.fullName());
    CompactionJob job = compactionJob(Need::Manual);
    job.focus = focus;
    await(m_deps.compactor.run(job), [this, focus](const CompactionResult &result) {
        if (!result.wantsFallback) {
            endTurn({result.compacted ? EndReason::Completed : EndReason::ModelFailed, result.failure});
            return;
        }
        m_state.model = *m_config.fallbackModel;
        describeModel(CachePolicy::Cached, [this, focus] { compactOnRequest(focus); });
    });
}

void QueryLoop::sendQueuedNow()
{
    if (!m_queue.isEmpty())
        interrupt(Interruption::SendNow);
}

void QueryLoop::switchModel(const ModelInfo &model)
{
    m_nextConfig.model = model;
    m_wantedModel = model;
    if (m_activity == Activity::Streaming && m_response->isWaitingToRetry()) {
        m_response->abort();
        advanceTo(ContinueReason::ModelSwitch);
    }
}

void QueryLoop::stop()
{
    m_queue.returnAll();
    interrupt(Interruption::Stop);
}

bool QueryLoop::decide(const Decision &decision)
{
    return m_activity == Activity::RunningTools && m_response->executor().decide(decision);
}

void QueryLoop::retryNow()
{
    if (m_activity == Activity::Streaming)
        m_response->retryNow();
    else
        m_deps.compactor.retryNow();
}

ModelRequest QueryLoop::request(const QueryConfig &config, const ModelInfo &model) const
{
    const Projection &projection = m_transcript.projection();
    return {.model = model,
            .prefix = projection.prefix(),
            .messages = projection.messages(),
            .effort = config.effort,
            .taskBudget = config.taskBudget
                ? std::optional(TaskBudget{*config.taskBudget, m_state.taskBudgetLeft})
                : std::nullopt,
            .cacheLifetime = config.cacheLifetime,
            .source = config.source};
}

void QueryLoop::beginTurn(const QueryConfig &config)
{
    m_config = config;
    m_state = {.model = config.model};
    m_turn = {};
    m_wantedModel.reset();
    m_lastStop.reset();
    m_warnedOfTruncation = false;
    emit eventEmitted(TurnStarted());
}

void QueryLoop::takePrompts()
{
    beginTurn(m_nextConfig);
    describeModel(CachePolicy::Fresh, [this] { admitFirst(); });
    // A server may take a minute to load its model. Until then the prompt shows as queued.
    if (!m_queue.isEmpty())
        m_deps.clock.after(noticeableWait, this, [this] { m_queue.reportQueue(); });
}

void QueryLoop::describeModel(CachePolicy cachePolicy, const std::function<void()> &then)
{
    m_activity = Activity::Preparing;
    whenFinishedOrNow(m_deps.model.describe(m_state.model, cachePolicy), this,
                      [this, then, turn = m_turn.get_token()](const Description &model) {
                          if (turn.stop_requested())
                              return;
                          if (!model) {
                              endTurn(TurnResult::of(model.error()));
                              return;
                          }
                          m_state.model = *model;
                          emit modelDescribed(*model);
                          then();
                      });
}

void QueryLoop::admitFirst()
{
    await(admitPrompts(), [this](const PromptQueue::Admission &admission) {
        if (admission.recorded.isEmpty()) {
            endTurn(admission.refusal.value_or(TurnResult{EndReason::AbortedStreaming}));
            return;
        }
        applyAdmission(admission);
        buildContext();
    });
}

void QueryLoop::buildContext()
{
    await(m_deps.buildContext(), [this](const TurnContext &context) {
        for (const QString &warning : context.warnings)
            emit eventEmitted(Warning{warning});
        m_transcript.usePrefix(context.prefix);
        m_transcript.appendReminders(m_deps.collectReminders());
        prepare();
    });
}

// Phase A: make the conversation fit the model.
void QueryLoop::prepare()
{
    describeModel(CachePolicy::Cached, [this] {
        const Projection &projection = m_transcript.projection();
        if (const auto overCap = checkSpending(m_deps.spending.total(), m_state, m_config))
            endTurn(*overCap);
        else if (const auto tooSmall = checkWindow(projection.prefixTokens(), limits()))
            endTurn(*tooSmall);
        else
            runLayers();
    });
}

void QueryLoop::runLayers()
{
    m_transcript.useModel(m_state.model.fullName());
    const Need need = m_state.reason == ContinueReason::CollapseDrainRetry ? Need::Drain
        : m_state.reason == ContinueReason::ReactiveCompactRetry           ? Need::Reactive
                                                                           : Need::Routine;
    await(m_deps.compactor.run(compactionJob(need)),
          [this, need](const CompactionResult &result) { afterLayers(need, result); });
}

void QueryLoop::afterLayers(Need need, const CompactionResult &result)
{
    if (result.compacted && m_config.taskBudget)
        m_state.taskBudgetLeft = std::max<qint64>(0, *m_config.taskBudget - m_state.outputTokens);
    if (result.changed)
        m_transcript.appendReminders(m_deps.collectReminders());

    if (result.wantsFallback) {
        m_state.recoveries.removeIf([](ContinueReason tried) {
            return tried == ContinueReason::CollapseDrainRetry
                || tried == ContinueReason::ReactiveCompactRetry;
        });
        afterFailure(*result.wantsFallback);
        return;
    }
    if (need == Need::Drain && !result.changed)
        advanceTo(ContinueReason::ReactiveCompactRetry);
    else if (need == Need::Reactive && !result.changed)
        endTurn(TurnResult::ofOverflow(m_withheldError.value_or(ModelError{ModelError::Kind::PromptTooLong}),
                                       result.failure));
    else if (need == Need::Routine && result.exhausted
             && m_transcript.projection().tokens() > limits().blocking)
        endTurn({EndReason::BlockingLimit,
                 tr("The context window is full. /context shows with what; /compact or /clear makes room. %1")
                     .arg(result.failure)});
    else if (const auto ending = checkStorage())
        endTurn(*ending);
    else
        callModel();
}

// Phase B: stream the response. It hands each finished tool call to its executor at once.
void QueryLoop::callModel()
{
    m_activity = Activity::Streaming;
    m_room = roomForOutput(m_transcript.projection().tokens(), limits());
    ModelRequest next = request(m_config, m_state.model);
    next.maxOutputTokens = maxOutputTokens(m_state, m_room);
    m_response = makeChild<Response>(
        this, next, ModelCall::Options{m_config.maxRetries, canFallBack(m_state, m_config)}, m_deps);
    connect(m_response.get(), &Response::eventEmitted, this, &QueryLoop::eventEmitted);
    connect(m_response.get(), &Response::billed, this,
            [this](const UsageRecord &bill) { m_transcript.append(bill); });
    connect(m_response.get(), &Response::completed, this, &QueryLoop::afterStream);
    connect(m_response.get(), &Response::failed, this, &QueryLoop::afterFailure);
    m_response->start();
}

// Phase C: the stream is over.
void QueryLoop::afterStream(const Reply &reply)
{
    const Keep keep = whatToKeep(reply, m_state, m_room);
    m_lastStop = reply.stop;
    m_withheldError.reset();
    if (seemsTruncated(m_response->request(), reply.message.usage)
        && !std::exchange(m_warnedOfTruncation, true))
        emit eventEmitted(
            Warning{tr("The server counted only %1 tokens, far fewer than it was sent. It seems to "
                       "drop the oldest messages, as Ollama does past OLLAMA_CONTEXT_LENGTH. Raise "
                       "the server's limit, and set “contextWindow” to it.")
                        .arg(reply.message.usage.promptSize())});
    m_state.pausesRunning = reply.stop == StopReason::Paused ? m_state.pausesRunning + 1 : 0;
    m_state.outputTokens += keep == Keep::Nothing ? 0 : reply.message.usage.output;
    if (keep != Keep::Nothing && m_config.autoCompact
        && !checkSpending(m_deps.spending.total(), m_state, m_config))
        m_deps.compactor.noteAnswered(m_response->request(), limits());
    recordResponse(reply.message, keep);
    if (callsShouldRun(reply))
        awaitTools();
    else
        concludeWithoutTools(reply);
}

/// The error is withheld from the user as long as there is a remedy to try.
void QueryLoop::afterFailure(const ModelError &error)
{
    m_withheldError = error;
    if (error.namedLimit)
        m_transcript.append(namedLimit(m_state.model, *error.namedLimit));
    const Next next =
        resolveError(error, m_state, m_config,
                     std::ranges::any_of(m_transcript.projection().messages(), &Message::hasImages));
    const auto *remedy = std::get_if<ContinueReason>(&next);
    if (remedy && *remedy == ContinueReason::WithoutThinkingRetry)
        m_transcript.add(Boundary{Boundary::Cause::ThinkingRejected});
    else if (remedy && *remedy == ContinueReason::WithoutMediaRetry)
        m_transcript.add(Boundary{Boundary::Cause::MediaRejected});
    else if (remedy && *remedy == ContinueReason::FallbackRetry)
        emit eventEmitted(FellBack{m_state.model.name, m_config.fallbackModel->name, error});
    follow({next});
}

// Phase D: no call runs. Error recovery comes first, then Stop hooks, then the token budget.
void QueryLoop::concludeWithoutTools(const Reply &reply)
{
    m_response->dropCalls();
    if (const auto resolution = resolveEarlyStop(reply, m_state, m_config, m_room)) {
        follow(*resolution);
        return;
    }
    if (const auto reminders = m_deps.reminderToAwait()) {
        await(*reminders, [this](bool) { catchUpAndAdvance(); });
        return;
    }
    await(m_deps.tools.hooks.run(
              HookCall::stop(m_state.stopHookBlocks > 0, reply.message.text()).by(m_deps.tools.agent),
              m_turn.get_token()),
          [this](const HookOutcome &hooks) { follow(resolveFinish(hooks, m_state)); });
}

// Phase E: record the results as they come, then what has happened meanwhile.
void QueryLoop::awaitTools()
{
    m_activity = Activity::RunningTools;
    StreamingToolExecutor &executor = m_response->executor();
    // A call that is not on record could be made again after a crash.
    const auto stopUnlessStored = [this, &executor] {
        if (checkStorage())
            executor.stop();
    };
    connect(&executor, &StreamingToolExecutor::yielded, this,
            [this, stopUnlessStored](const Message &result) {
                m_transcript.add(result);
                stopUnlessStored();
            });
    connect(&executor, &StreamingToolExecutor::finished, this, &QueryLoop::afterTools);
    stopUnlessStored();
    executor.completeResponse(ResultBudget(limits(), m_transcript.projection().scale(), m_deps.outputFolder));
}

void QueryLoop::afterTools()
{
    m_activity = Activity::Preparing;
    if (m_interruption != Interruption::None) {
        endTurn({EndReason::AbortedTools});
    } else if (const auto reason = m_response->executor().hookStop()) {
        endTurn({EndReason::HookStopped, *reason});
    } else {
        catchUpAndAdvance();
    }
}

void QueryLoop::catchUpAndAdvance()
{
    if (const auto prefix = m_deps.freshPrefix())
        m_transcript.usePrefix(*prefix);
    m_transcript.appendReminders(m_deps.collectReminders());
    takeQueueAndAdvance(ContinueReason::NextTurn);
}

// Phase F: build the next state.
void QueryLoop::advanceTo(ContinueReason reason)
{
    auto next = advance(m_state, reason, m_config);
    if (!next) {
        endTurn({EndReason::MaxTurns});
        return;
    }
    if (m_wantedModel) {
        next->model = *std::exchange(m_wantedModel, std::nullopt);
        next->reason = reason == ContinueReason::NextTurn ? ContinueReason::ModelSwitch : reason;
    }
    m_state = *next;
    prepare();
}

void QueryLoop::follow(const Resolution &resolution)
{
    if (const auto *ending = std::get_if<TurnResult>(&resolution.next)) {
        endTurn(*ending);
    } else if (resolution.nudge.isEmpty()) {
        advanceTo(std::get<ContinueReason>(resolution.next));
    } else {
        m_transcript.add(noteToModel(resolution.nudge));
        takeQueueAndAdvance(std::get<ContinueReason>(resolution.next));
    }
}

void QueryLoop::takeQueueAndAdvance(ContinueReason reason)
{
    await(admitPrompts(), [this, reason](const PromptQueue::Admission &admission) {
        applyAdmission(admission);
        advanceTo(reason);
    });
}

void QueryLoop::interrupt(Interruption how)
{
    if (isIdle())
        return;
    m_interruption = how;
    if (m_activity == Activity::RunningTools) {
        m_response->executor().stop(); // afterTools() follows, once every call has its result.
        return;
    }
    if (m_activity == Activity::Streaming) {
        const Message partial = m_response->abort();
        recordResponse(partial, isBlank(partial.text()) ? Keep::Nothing : Keep::Everything);
    }
    endTurn({EndReason::AbortedStreaming});
}

void QueryLoop::endTurn(const TurnResult &ending)
{
    m_turn.request_stop();
    m_deps.compactor.cancel();
    m_response.reset();
    m_activity = Activity::Idle;
    const Interruption interruption = std::exchange(m_interruption, Interruption::None);
    if (interruption == Interruption::Stop && !m_transcript.records().isEmpty())
        m_transcript.add(noteToModel(promptText(u"interrupted"_s)));
    m_transcript.sync();
    TurnResult outcome = ending.isSuccess() ? checkStorage().value_or(ending) : ending;
    if (outcome.end == EndReason::BlockingLimit || outcome.end == EndReason::PromptTooLong)
        outcome.detail =
            QString(outcome.detail.trimmed() + u' ' + m_state.model.howToRaiseWindow()).trimmed();
    emit eventEmitted(TurnEnded{outcome, m_state.turn, m_lastStop, interruption == Interruption::SendNow});

    if (!outcome.isSuccess() && !outcome.isAbort())
        m_queue.returnAll();
    if (!m_queue.isEmpty())
        takePrompts();
}

void QueryLoop::applyAdmission(const PromptQueue::Admission &admission)
{
    if (admission.refusal)
        emit eventEmitted(Warning{admission.refusal->detail});
    for (const QString &prompt : admission.recorded) {
        m_state.stopHookBlocks = 0;
        if (auto budget = TokenBudget::askedIn(prompt)) {
            budget->target += m_state.outputTokens;
            m_state.tokenBudget = budget;
        }
    }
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

void QueryLoop::reportRecord(const Record &record)
{
    const auto *message = record.as<MessagePtr>();
    const auto *boundary = record.as<Boundary>();
    if (message)
        emit eventEmitted(MessageRecorded{*message});
    else if (boundary)
        emit eventEmitted(BoundaryRecorded{*boundary});
    else if (record.as<UsageRecord>())
        emit eventEmitted(UsageChanged{m_transcript.spending()});
    else if (const auto *summary = record.as<BatchSummary>())
        emit eventEmitted(*summary);
    if (boundary || (message && (*message)->author == Author::Model))
        emit eventEmitted(measureContext(m_transcript.projection(), m_state.model));
}

ContextLimits QueryLoop::limits() const
{
    return limitsFor(m_state.model, m_transcript.projection());
}

CompactionJob QueryLoop::compactionJob(Need need) const
{
    return {need,
            request(m_config, m_state.model),
            limits(),
            m_config.autoCompact,
            {m_config.maxRetries, canFallBack(m_state, m_config)}};
}

QFuture<PromptQueue::Admission> QueryLoop::admitPrompts()
{
    return m_queue.recordPrompts(longestPrompt(m_transcript.projection(), limits()), m_turn.get_token());
}

std::optional<TurnResult> QueryLoop::checkStorage()
{
    const auto stored = m_transcript.flush();
    return stored
        ? std::nullopt
        : std::optional(TurnResult{EndReason::StorageFailed, u"(%1)"_s.arg(stored.error().message)});
}

} // namespace systole
