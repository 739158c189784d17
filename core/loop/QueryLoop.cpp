#include "core/loop/QueryLoop.h"

#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

QueryLoop::QueryLoop(Transcript &transcript, QueryDeps deps, QObject *parent)
    : QObject(parent)
    , m_transcript(transcript)
    , m_deps(std::move(deps))
{
}

void QueryLoop::submit(const QString &prompt, const QueryConfig &config, Delivery delivery)
{
    if (isBlank(prompt))
        return;
    m_nextConfig = config;
    m_queue.append(prompt);
    if (m_activity == Activity::Idle) {
        beginTurn();
        return;
    }
    emit reported(QueueChanged{m_queue});
    if (delivery == Delivery::Now)
        sendQueuedNow();
}

void QueryLoop::sendQueuedNow()
{
    if (!m_queue.isEmpty())
        interrupt(Interruption::SendNow);
}

void QueryLoop::stop()
{
    if (!m_queue.isEmpty()) {
        emit reported(PromptsReturned{std::exchange(m_queue, {})});
        emit reported(QueueChanged());
    }
    interrupt(Interruption::Stop);
}

void QueryLoop::decide(const Decision &decision)
{
    if (m_activity == Activity::RunningTools)
        m_response->executor().decide(decision);
}

void QueryLoop::retryNow()
{
    if (m_activity == Activity::Streaming)
        m_response->retryNow();
}

void QueryLoop::beginTurn()
{
    m_config = m_nextConfig;
    m_state = {};
    m_lastStop.reset();
    m_activity = Activity::Briefing;
    emit reported(TurnStarted());
    recordQueuedPrompts();
    whenFinished(m_deps.brief(!m_transcript.projection().hasPrefix()), this,
                 [this, turn = ++m_turnsBegun](const Briefing &briefing) {
                     if (m_activity == Activity::Briefing && turn == m_turnsBegun)
                         takeBriefing(briefing);
                 });
}

void QueryLoop::takeBriefing(const Briefing &briefing)
{
    for (const QString &warning : briefing.warnings)
        emit reported(Warning{warning});
    if (briefing.prefix)
        m_transcript.append(m_deps.newId(), m_deps.clock.now(), *briefing.prefix);
    recordNews(briefing.news + m_deps.gatherNews());
    prepare();
}

// Phase A: make the transcript fit the model, and project it.
void QueryLoop::prepare()
{
    const Projection &projection = m_transcript.projection();
    if (const QString bound = projection.boundModel(); !bound.isEmpty() && bound != m_config.model.id)
        m_transcript.append(m_deps.newId(), m_deps.clock.now(), Boundary{Boundary::Cause::ModelChanged});
    callModel({.model = m_config.model,
               .prefix = projection.prefix(),
               .messages = projection.messages(),
               .maxOutputTokens = maxOutputTokens(m_state, m_config),
               .effort = m_config.effort,
               .cacheLifetime = m_config.cacheLifetime});
}

// Phase B: stream the response. It hands each finished tool call to its executor at once.
void QueryLoop::callModel(const ModelRequest &request)
{
    m_activity = Activity::Streaming;
    m_response.reset(new Response(request, m_config.maxRetries, m_deps));
    connect(m_response.get(), &Response::reported, this, &QueryLoop::reported);
    connect(m_response.get(), &Response::billed, this, &QueryLoop::bill);
    connect(m_response.get(), &Response::completed, this, &QueryLoop::afterStream);
    connect(m_response.get(), &Response::failed, this,
            [this](const ModelError &error) { endTurn(Ending::of(error)); });
    m_response->start();
}

// Phase C: the stream is over.
void QueryLoop::afterStream(const Reply &reply)
{
    m_lastStop = reply.stop;
    const Usage &usage = reply.message.usage;
    emit reported(ContextMeasured{usage.promptSize() + usage.output, m_config.model.contextWindow});
    if (callsShouldRun(reply)) {
        recordResponse(reply.message, Resolution::Keep::Everything);
        awaitTools();
    } else {
        concludeWithoutTools(reply);
    }
}

// Phase D: no call runs. Recover, or end.
void QueryLoop::concludeWithoutTools(const Reply &reply)
{
    const Resolution resolution = resolveWithoutTools(reply, m_state, m_config);
    m_response->dropCalls();
    recordResponse(reply.message, resolution.keep);
    if (!resolution.nudge.isEmpty())
        record(noteToModel(promptText(resolution.nudge)));
    std::visit(Overloaded{[this](Continue reason) { advanceTo(reason); },
                          [this](const Ending &ending) { endTurn(ending); }},
               resolution.next);
}

// Phase E: record the results as they come, then what has happened meanwhile.
void QueryLoop::awaitTools()
{
    m_activity = Activity::RunningTools;
    StreamingToolExecutor &executor = m_response->executor();
    connect(&executor, &StreamingToolExecutor::yielded, this,
            [this](const ToolResult &result) { record({.author = Author::Tool, .blocks = {{result}}}); });
    connect(&executor, &StreamingToolExecutor::finished, this, &QueryLoop::afterTools);
    executor.completeResponse();
}

void QueryLoop::afterTools()
{
    if (m_interruption != Interruption::None) {
        endTurn({End::AbortedTools});
        return;
    }
    recordNews(m_deps.gatherNews());
    recordQueuedPrompts();
    advanceTo(Continue::NextTurn);
}

// Phase F: build the next state.
void QueryLoop::advanceTo(Continue reason)
{
    if (const auto next = advance(m_state, reason, m_config)) {
        m_state = *next;
        prepare();
    } else {
        endTurn({End::MaxTurns});
    }
}

void QueryLoop::interrupt(Interruption how)
{
    if (m_activity == Activity::Idle)
        return;
    m_interruption = how;
    if (m_activity == Activity::RunningTools) {
        m_response->executor().stop(); // afterTools() follows, once every call has its result.
        return;
    }
    if (m_activity == Activity::Streaming) {
        const Message partial = m_response->abort();
        recordResponse(partial,
                       isBlank(partial.text()) ? Resolution::Keep::Nothing : Resolution::Keep::Everything);
    }
    endTurn({End::AbortedStreaming});
}

void QueryLoop::endTurn(const Ending &ending)
{
    m_response.reset();
    m_activity = Activity::Idle;
    const Interruption interruption = std::exchange(m_interruption, Interruption::None);
    if (interruption == Interruption::Stop)
        record(noteToModel(promptText(u"interrupted"_s)));
    emit reported(TurnEnded{ending, m_state.turn, m_lastStop, interruption == Interruption::SendNow});

    if (m_queue.isEmpty())
        return;
    if (ending.isSuccess() || ending.isAbort())
        beginTurn();
    else
        stop();
}

void QueryLoop::record(Message message)
{
    if (message.id.isEmpty())
        message.id = m_deps.newId();
    const auto recorded = std::make_shared<const Message>(std::move(message));
    m_transcript.append(recorded->id, m_deps.clock.now(), recorded);
    emit reported(MessageRecorded{recorded});
}

void QueryLoop::recordNews(const QList<Message> &news)
{
    for (const Message &item : news) {
        if (!m_transcript.projection().alreadyTells(item))
            record(item);
    }
}

void QueryLoop::recordQueuedPrompts()
{
    if (m_queue.isEmpty())
        return;
    for (const QString &prompt : std::exchange(m_queue, {}))
        record({.author = Author::User, .blocks = {{Text{prompt}}}});
    emit reported(QueueChanged());
}

void QueryLoop::recordResponse(const Message &message, Resolution::Keep keep)
{
    if (keep == Resolution::Keep::Nothing) {
        emit reported(ResponseDiscarded());
        return;
    }
    Message kept = message;
    kept.cutOff = keep == Resolution::Keep::UpToFirstCall;
    if (kept.cutOff)
        kept.blocks.resize(std::ranges::find_if(message.blocks, &Block::as<ToolCall>)
                           - message.blocks.begin());
    record(kept);
}

void QueryLoop::bill(const Usage &usage)
{
    m_spending.add(m_config.model, QuerySource::Main, usage);
    emit reported(SpendingChanged{m_spending});
}

} // namespace systole
