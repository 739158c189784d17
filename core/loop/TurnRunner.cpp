#include "core/loop/TurnRunner.h"

#include "core/base/Resources.h"
#include "core/context/ContextUse.h"

namespace systole {

TurnRunner::TurnRunner(Transcript &transcript, QueryDeps deps)
    : m_transcript(transcript)
    , m_deps(std::move(deps))
    , m_queue(transcript, m_deps)
    , m_turn(transcript, m_deps, m_queue)
    , m_loop(m_turn, transcript, m_deps)
{
    Compactor *compactor = &m_deps.compactor;
    connect(&transcript, &Transcript::appended, this, &TurnRunner::reportRecord);
    connect(&m_queue, &PromptQueue::eventEmitted, this, &TurnRunner::eventEmitted);
    connect(&m_turn, &Turn::eventEmitted, this, &TurnRunner::eventEmitted);
    connect(&m_turn, &Turn::modelDescribed, this, &TurnRunner::modelDescribed);
    connect(&m_loop, &QueryLoop::eventEmitted, this, &TurnRunner::eventEmitted);
    connect(&m_loop, &QueryLoop::finished, this, &TurnRunner::endTurn);
    connect(compactor, &Compactor::summarising, this,
            [this](bool underWay) { emit eventEmitted(Summarising{underWay}); });
    connect(compactor, &Compactor::retryScheduled, this,
            [this](const RetryWait &wait) { emit eventEmitted(RetryScheduled{wait}); });
    connect(compactor, &Compactor::warned, this,
            [this](const QString &text) { emit eventEmitted(Warning{text}); });
}

void TurnRunner::submit(const Prompt &prompt, const QueryConfig &config, Delivery delivery)
{
    if (prompt.isEmpty())
        return;
    m_nextConfig = config;
    m_queue.add(prompt);
    if (isIdle()) {
        startWithQueue();
        return;
    }
    m_queue.reportQueue();
    if (delivery == Delivery::Now)
        sendQueuedNow();
}

bool TurnRunner::resume(const QueryConfig &config)
{
    const QList<MessagePtr> messages = m_transcript.projection().messages();
    if (messages.isEmpty() || messages.last()->author == Author::Model)
        return false;
    const LoopState paused = m_turn.state;
    m_turn.begin(config);
    m_turn.state.outputTokens = paused.outputTokens;
    m_turn.state.tokenBudget = paused.tokenBudget;
    startLoop();
    return true;
}

/// The prompt prefix stays as it is, because nothing may come between a call and its result.
void TurnRunner::restartCalls(const QueryConfig &config)
{
    m_nextConfig = config;
    m_turn.begin(config);
    m_turn.await(m_deps.buildContext(m_turn.stopToken()),
                 [this](const TurnContext &) { m_loop.startAtPendingCalls(); });
}

void TurnRunner::compact(const QString &focus, const QueryConfig &config)
{
    m_turn.begin(config);
    withModel(CachePolicy::Fresh, [this, focus] { runCompaction(focus); });
}

void TurnRunner::sendQueuedNow()
{
    if (!m_queue.isEmpty())
        interrupt(Turn::Interruption::SendNow);
}

void TurnRunner::switchModel(const ModelInfo &model)
{
    m_nextConfig.model = model;
    m_turn.wantedModel = model;
    m_loop.retryWithWantedModel();
}

void TurnRunner::stop(Turn::Interruption how)
{
    m_queue.returnAll();
    interrupt(how);
}

void TurnRunner::startWithQueue()
{
    constexpr Milliseconds noticeableWait(200);
    m_turn.begin(m_nextConfig);
    // Wait for a pending mode switch: a prompt sent just after the switch is meant for the new mode.
    m_turn.awaitOrNow(m_deps.tools.activity.whenAllowed(Activity::Work::ToolCalls),
                      [this](bool) { withModel(CachePolicy::Fresh, [this] { recordFirstPrompts(); }); });
    // A server may take a minute to load its model. Until then the prompt shows as queued.
    if (!m_queue.isEmpty())
        m_deps.clock.after(noticeableWait, this, [this] { m_queue.reportQueue(); });
}

void TurnRunner::withModel(CachePolicy cachePolicy, const std::function<void()> &then)
{
    m_turn.awaitOrNow(m_turn.describeModel(cachePolicy), [this, then](const Description &model) {
        if (const auto unusable = m_turn.useModel(model))
            endTurn(*unusable);
        else
            then();
    });
}

void TurnRunner::recordFirstPrompts()
{
    m_turn.await(m_turn.recordPrompts(), [this](const PromptQueue::Admission &admission) {
        if (admission.recorded.isEmpty()) {
            endTurn(admission.refusal.value_or(TurnResult{EndReason::AbortedStreaming}));
            return;
        }
        m_turn.applyAdmission(admission);
        startLoop();
    });
}

void TurnRunner::startLoop()
{
    m_turn.await(m_deps.buildContext(m_turn.stopToken()), [this](const TurnContext &context) {
        for (const QString &warning : context.warnings)
            emit eventEmitted(Warning{warning});
        m_transcript.usePrefix(context.prefix);
        m_transcript.appendReminders(m_deps.collectReminders());
        m_loop.start();
    });
}

void TurnRunner::runCompaction(const QString &focus)
{
    if (const auto overCap = m_turn.checkSpending()) {
        endTurn(*overCap);
        return;
    }
    m_transcript.useModel(m_turn.state.model.fullName());
    CompactionJob job = m_turn.compactionJob(CompactionJob::Need::Manual);
    job.focus = focus;
    m_turn.await(m_deps.compactor.run(job), [this, focus](const CompactionResult &result) {
        if (!result.wantsFallback) {
            endTurn({result.compacted ? EndReason::Completed : EndReason::ModelFailed, result.failure});
            return;
        }
        m_turn.state.model = *m_turn.config.fallbackModel;
        withModel(CachePolicy::Cached, [this, focus] { runCompaction(focus); });
    });
}

void TurnRunner::interrupt(Turn::Interruption how)
{
    if (isIdle())
        return;
    m_turn.interruption = how;
    m_loop.interrupt();
}

void TurnRunner::endTurn(const TurnResult &turnResult)
{
    const Turn::Interruption interruption = m_turn.interruption;
    m_turn.end();
    if (interruption == Turn::Interruption::Stop && !m_transcript.records().isEmpty())
        m_transcript.add(noteToModel(promptText(QStringLiteral("interrupted"))));
    m_transcript.sync();

    TurnResult outcome = turnResult.isSuccess() ? m_turn.checkStorage().value_or(turnResult) : turnResult;
    if (outcome.end == EndReason::BlockingLimit || outcome.end == EndReason::PromptTooLong)
        outcome.detail =
            QString(outcome.detail.trimmed() + u' ' + state().model.howToRaiseWindow()).trimmed();
    emit eventEmitted(
        TurnEnded{outcome, state().turn, m_turn.lastStop, interruption == Turn::Interruption::SendNow});

    if (!outcome.isSuccess() && !outcome.isAbort())
        m_queue.returnAll();
    if (!m_queue.isEmpty())
        startWithQueue();
}

void TurnRunner::reportRecord(const Record &record)
{
    const auto *message = record.as<MessagePtr>();
    const auto *boundary = record.as<Boundary>();
    if (message)
        emit eventEmitted(MessageRecorded{*message});
    else if (boundary)
        emit eventEmitted(BoundaryRecorded{*boundary});
    else if (record.as<UsageRecord>())
        emit eventEmitted(UsageChanged{m_transcript.usageTotals()});
    else if (const auto *summary = record.as<BatchSummary>())
        emit eventEmitted(*summary);
    if (boundary || (message && (*message)->author == Author::Model))
        emit eventEmitted(measureContext(m_transcript.projection(), state().model));
}

} // namespace systole
