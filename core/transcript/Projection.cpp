#include "core/transcript/Projection.h"

#include "core/base/Overloaded.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool isThinking(const Block &block)
{
    return block.as<Thinking>() != nullptr;
}

bool isRefusedByApis(const Block &block)
{
    const auto *text = block.as<Text>();
    return text ? isBlank(text->text) : isThinking(block) && !block.native;
}

/// Keeps the message's identity if nothing goes, so that its encoding stays cached.
template <typename Predicate>
MessagePtr without(const MessagePtr &message, Predicate unwanted)
{
    if (std::ranges::none_of(message->blocks, unwanted))
        return message;
    auto copy = std::make_shared<Message>(*message);
    copy->blocks.removeIf(unwanted);
    return copy;
}

} // namespace

void Projection::add(const Record &record)
{
    std::visit(Overloaded{[this](const Prefix &prefix) { m_prefix = prefix; },
                          [this](const MessagePtr &message) { addMessage(message); },
                          [this](const Boundary &) { dropThinking(); }},
               record.content);
}

QList<MessagePtr> Projection::messages() const
{
    return m_unansweredCalls.isEmpty() ? m_messages : m_messages + missingResults();
}

bool Projection::alreadyTells(const Message &news) const
{
    const MessagePtr told = m_news.value(news.topic);
    return told && told->blocks == news.blocks;
}

void Projection::addMessage(const MessagePtr &message)
{
    const MessagePtr sendable = without(message, isRefusedByApis);
    if (std::ranges::all_of(sendable->blocks, isThinking))
        return;

    if (sendable->author == Author::Tool) {
        const auto *result = sendable->blocks.first().as<ToolResult>();
        if (result && m_unansweredCalls.removeOne(result->callId))
            m_messages.append(sendable);
        return;
    }

    m_messages.append(missingResults());
    m_unansweredCalls.clear();
    m_messages.append(sendable);
    for (const ToolCall &call : sendable->toolCalls())
        m_unansweredCalls.append(call.id);
    if (sendable->author == Author::Model)
        m_boundModel = sendable->model;
    if (!sendable->topic.isEmpty())
        m_news.insert(sendable->topic, sendable);
}

void Projection::dropThinking()
{
    for (MessagePtr &message : m_messages)
        message = without(message, isThinking);
    m_boundModel.clear();
}

QList<MessagePtr> Projection::missingResults() const
{
    QList<MessagePtr> results;
    for (const QString &callId : m_unansweredCalls) {
        const ToolResult result{
            .callId = callId,
            .text = u"The session ended before this call reported back. It may have run in part or in full: "
                    "check before you repeat it."_s,
            .isError = true};
        results.append(std::make_shared<Message>(Message{.author = Author::Tool, .blocks = {{result}}}));
    }
    return results;
}

} // namespace systole
