#include "core/loop/Response.h"

#include "core/base/Overloaded.h"
#include "core/model/ThinkTags.h"

namespace systole {

Response::Response(const ModelRequest &request, const ModelCall::Options &options, const QueryDeps &deps)
    : m_deps(deps)
    , m_call(deps.model, deps.clock, request, options)
{
    connect(&m_call, &ModelCall::attemptStarted, this, [this] {
        beginAttempt();
        emit eventEmitted(ResponseStarted());
    });
    connect(&m_call, &ModelCall::usageReported, this, &Response::usageReported);
    connect(&m_call, &ModelCall::received, this, &Response::receive);
    connect(&m_call, &ModelCall::attemptFailed, this, [this](const RetryWait &wait) {
        discardAttempt();
        emit eventEmitted(RetryScheduled{wait});
    });
    connect(&m_call, &ModelCall::failed, this, [this](const ModelError &error) {
        discardAttempt();
        emit failed(error);
    });
    connect(&m_call, &ModelCall::completed, this, [this](Reply reply) {
        reply.message.id = m_attemptId;
        reply.message.provider = this->request().model.provider.name;
        reply.message.blocks = ThinkTags::withUnopenedThinking(reply.message.blocks);
        // What reads the transcript sees the calls as they ran. The API gets their native form back.
        for (Block &block : reply.message.blocks) {
            if (const auto *call = block.as<ToolCall>())
                block.content = m_deps.tools.registry.normalized(*call);
        }
        emit completed(reply);
    });
}

void Response::adopt(const LastResponse &earlier)
{
    beginAttempt();
    for (qsizetype index = 0; index < earlier.calls.size(); ++index) {
        if (index < earlier.reports.size())
            m_executor->addFinished(earlier.calls[index], earlier.reports[index]);
        else
            m_executor->add(earlier.calls[index]);
    }
}

Message Response::abort()
{
    m_call.abort();
    dropCalls();
    Message partial{.id = m_attemptId,
                    .author = Author::Model,
                    .model = request().model.id,
                    .provider = request().model.provider.name};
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
    m_executor = makeChild<StreamingToolExecutor>(this, m_deps.tools);
    connect(m_executor.get(), &StreamingToolExecutor::eventEmitted, this, [this](const ToolEvent &event) {
        std::visit([this](const auto &data) { emit eventEmitted(data); }, event);
    });
}

void Response::receive(const StreamEvent &event)
{
    std::visit(Overloaded{[this](const Delta &delta) {
                              if (delta.kind == Delta::Kind::Text)
                                  m_texts[delta.block] += delta.text;
                              emit eventEmitted(delta);
                          },
                          [this](const ToolCall &call) { m_executor->add(call); }, [](const Usage &) {},
                          [this](const RawEvent &raw) { emit eventEmitted(raw); }},
               event);
}

void Response::discardAttempt()
{
    dropCalls();
    m_texts.clear();
    emit eventEmitted(ResponseDiscarded());
}

} // namespace systole
