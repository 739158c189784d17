#include "core/loop/Response.h"

#include "core/base/Overloaded.h"

namespace systole {

Response::Response(const ModelRequest &request, int maxRetries, const QueryDeps &deps)
    : m_deps(deps)
    , m_model(request.model.id)
    , m_call(deps.model, deps.clock, request, maxRetries)
{
    connect(&m_call, &ModelCall::attemptStarted, this, &Response::beginAttempt);
    connect(&m_call, &ModelCall::received, this, &Response::receive);
    connect(&m_call, &ModelCall::attemptFailed, this, [this](const RetryWait &wait) {
        discardAttempt();
        emit reported(RetryScheduled{wait});
    });
    connect(&m_call, &ModelCall::failed, this, [this](const ModelError &error) {
        discardAttempt();
        emit failed(error);
    });
    connect(&m_call, &ModelCall::completed, this, [this](Reply reply) {
        reply.message.id = m_attemptId;
        m_unbilled = reply.message.usage;
        settleBill();
        emit completed(reply);
    });
}

Message Response::abort()
{
    m_call.abort();
    settleBill();
    dropCalls();
    Message partial{.id = m_attemptId, .author = Author::Model, .model = m_model};
    for (const QString &text : std::as_const(m_texts))
        partial.blocks.append({Text{text}});
    return partial;
}

void Response::dropCalls()
{
    if (const auto executor = std::exchange(m_executor, nullptr)) {
        executor->disconnect(this);
        executor->discard();
    }
}

void Response::beginAttempt()
{
    m_attemptId = m_deps.newId();
    m_executor.reset(new StreamingToolExecutor(m_deps.tools));
    connect(m_executor.get(), &StreamingToolExecutor::reported, this, [this](const ToolEvent &event) {
        std::visit([this](const auto &data) { emit reported(data); }, event);
    });
    emit reported(ResponseStarted{m_attemptId});
}

void Response::receive(const StreamEvent &event)
{
    std::visit(Overloaded{[this](const Delta &delta) {
                              if (delta.kind == Delta::Kind::Text)
                                  m_texts[delta.block] += delta.text;
                              emit reported(delta);
                          },
                          [this](const ToolCall &call) { m_executor->add(call); },
                          [this](const Usage &usage) { m_unbilled = usage; },
                          [this](const RawEvent &raw) { emit reported(raw); }},
               event);
}

void Response::settleBill()
{
    if (const auto usage = std::exchange(m_unbilled, std::nullopt))
        emit billed(*usage);
}

void Response::discardAttempt()
{
    settleBill();
    dropCalls();
    m_texts.clear();
    emit reported(ResponseDiscarded());
}

} // namespace systole
