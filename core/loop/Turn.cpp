#include "core/loop/Turn.h"
#include "core/context/Compaction.h"

namespace systole {

Turn::Turn(Transcript &transcript, const QueryDeps &deps, PromptQueue &queue)
    : m_transcript(transcript)
    , m_deps(deps)
    , m_queue(queue)
{
}

void Turn::begin(const QueryConfig &newConfig)
{
    config = newConfig;
    state = {.model = config.model, .effort = config.effort};
    wantedModel.reset();
    lastStop.reset();
    interruption = Interruption::None;
    hasWarnedOfTruncation = false;
    m_stop = {};
    m_token.emplace(m_deps.tools.activity, Activity::Work::Turn);
    emit eventEmitted(TurnStarted());
}

void Turn::end()
{
    m_stop.request_stop();
    m_deps.compactor.cancel();
    m_token.reset();
}

QFuture<Description> Turn::describeModel(CachePolicy cachePolicy) const
{
    return m_deps.model.describe(state.model, cachePolicy);
}

std::optional<TurnResult> Turn::useModel(const Description &model)
{
    if (!model)
        return TurnResult::of(model.error());
    state.model = *model;
    emit modelDescribed(*model);
    return std::nullopt;
}

QFuture<PromptQueue::Admission> Turn::recordPrompts()
{
    return m_queue.recordPrompts(longestPrompt(m_transcript.projection(), limits()), stopToken());
}

void Turn::applyAdmission(const PromptQueue::Admission &admission)
{
    if (admission.refusal)
        emit eventEmitted(Warning{admission.refusal->detail});
    for (const QString &prompt : admission.recorded) {
        state.stopHookBlocks = 0;
        state.repeatedFailures = {};
        if (auto budget = TokenBudget::askedIn(prompt)) {
            budget->target += state.outputTokens;
            state.tokenBudget = budget;
        }
    }
}

ModelRequest Turn::request(const QueryConfig &withConfig, const ModelInfo &model) const
{
    const Projection &projection = m_transcript.projection();
    return {.model = model,
            .prefix = projection.prefix(),
            .messages = projection.messages(),
            .effort = withConfig.effort,
            .taskBudget = withConfig.taskBudget
                ? std::optional(TaskBudget{*withConfig.taskBudget, state.taskBudgetLeft})
                : std::nullopt,
            .cacheLifetime = withConfig.cacheLifetime,
            .source = withConfig.source};
}

CompactionJob Turn::compactionJob(CompactionJob::Need need) const
{
    return {need,
            request(config, state.model),
            limits(),
            config.autoCompact,
            {config.maxRetries, canFallBack(state, config)}};
}

ContextLimits Turn::limits() const
{
    return limitsFor(state.model, m_transcript.projection());
}

std::optional<TurnResult> Turn::checkSpending() const
{
    return systole::checkSpending(m_deps.usageTotals.total(), state, config);
}

std::optional<TurnResult> Turn::checkStorage()
{
    const auto stored = m_transcript.flush();
    if (stored)
        return std::nullopt;
    return TurnResult{EndReason::StorageFailed, QStringLiteral("(%1)").arg(stored.error().message)};
}

} // namespace systole
