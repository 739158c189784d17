#include "core/model/ResponsesDecoder.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/model/ApiError.h"
#include "core/model/OpenAiWire.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

NativeForm nativeItem(const QJsonObject &item)
{
    return {responsesApi, toJson(item)};
}

QStringList fieldOfEach(const QJsonValue &parts, QStringView field)
{
    QStringList texts;
    for (const QJsonValue part : parts.toArray()) {
        if (part[field].isString())
            texts.append(part[field].toString());
    }
    return texts;
}

/// Builds the block for a reasoning item. An item with neither encrypted nor plain content gets no native
/// form: it would refer to state on the server, which was told to store none.
Block thinkingBlock(const QJsonObject &item)
{
    const QStringList content = fieldOfEach(item[u"content"], u"text");
    const bool isWhole = !item[u"encrypted_content"].toString().isEmpty() || !content.isEmpty();
    return {Thinking{QStringList(fieldOfEach(item[u"summary"], u"text") + content).join(u"\n\n")},
            isWhole ? std::optional(nativeItem(item)) : std::nullopt};
}

} // namespace

ResponsesDecoder::ResponsesDecoder(const QString &model)
    : m_reply{.message = {.author = Author::Model, .model = model}}
{
}

StreamDecoder::Events ResponsesDecoder::decode(const QByteArray &data)
{
    const QJsonDocument event = QJsonDocument::fromJson(data);
    if (!event.isObject())
        return malformed(u"an event is not a JSON object"_s);
    Events events = dispatch(event.object(), data);
    if (events)
        events->prepend(RawEvent{data});
    return events;
}

QByteArrayList ResponsesDecoder::eventsFor(const QJsonObject &response) const
{
    if (!response[u"output"].isArray() || response[u"error"].isObject())
        return {};
    return {toJson({{u"type"_s, u"response.completed"_s}, {u"response"_s, response}})};
}

std::optional<Reply> ResponsesDecoder::reply() const
{
    return m_finished ? std::optional(m_reply) : std::nullopt;
}

StreamDecoder::Events ResponsesDecoder::dispatch(const QJsonObject &event, const QByteArray &data)
{
    const QString type = event[u"type"].toString();
    const QString delta = event[u"delta"].toString();
    if (type == u"response.output_text.delta") {
        m_openText += delta;
        return QList<StreamEvent>{Delta{m_block, Delta::Kind::Text, delta}};
    }
    if (type == u"response.reasoning_summary_text.delta" || type == u"response.reasoning_text.delta")
        return QList<StreamEvent>{Delta{m_block, Delta::Kind::Thinking, delta}};
    if (type == u"response.reasoning_summary_part.added" && event[u"summary_index"].toInt() > 0)
        return QList<StreamEvent>{Delta{m_block, Delta::Kind::Thinking, u"\n\n"_s}};
    if (type == u"response.output_item.added") {
        const QString itemType = event[u"item"][u"type"].toString();
        ++m_block;
        m_isInsideCall = itemType == u"function_call";
        if (itemType == u"reasoning")
            return QList<StreamEvent>{Delta{m_block, Delta::Kind::Thinking}};
    }
    if (type == u"response.output_item.done")
        return takeItem(event[u"item"].toObject());
    if (type == u"response.completed" || type == u"response.incomplete")
        return finish(event[u"response"].toObject());
    if (type == u"response.failed" || type == u"error" || event[u"error"].isObject())
        return std::unexpected(apiError(0, data));
    return {};
}

StreamDecoder::Events ResponsesDecoder::takeItem(const QJsonObject &item)
{
    const QString type = item[u"type"].toString();
    m_hadItems = true;
    m_isInsideCall = false;
    if (type.isEmpty())
        return malformed(u"an item has no type"_s);
    if (type == u"message")
        return takeMessage(item);
    if (type == u"function_call")
        return takeCall(item);
    m_reply.message.blocks.append(type == u"reasoning" ? thinkingBlock(item)
                                                       : Block{Opaque(), nativeItem(item)});
    return {};
}

StreamDecoder::Events ResponsesDecoder::takeMessage(const QJsonObject &item)
{
    if (const QStringList refusals = fieldOfEach(item[u"content"], u"refusal"); !refusals.isEmpty()) {
        m_reply.stop = StopReason::Refusal;
        m_reply.stopDetail = refusals.join(u' ');
    }
    const QString text = fieldOfEach(item[u"content"], u"text").join(QString());
    m_reply.message.blocks.append({Text{text}, nativeItem(item)});
    if (std::exchange(m_openText, {}).isEmpty())
        return QList<StreamEvent>{Delta{++m_block, Delta::Kind::Text, text}};
    return {};
}

StreamDecoder::Events ResponsesDecoder::takeCall(QJsonObject item)
{
    if (item.value(u"status").toString() == u"incomplete")
        return {};
    const QString arguments = item.value(u"arguments").toString();
    const ToolCall call =
        parseCall(item.value(u"call_id").toString(), item.value(u"name").toString(), arguments);
    if (call.id.isEmpty() || call.name.isEmpty()
        || std::ranges::count(m_reply.message.toolCalls(), call.id, &ToolCall::id) > 0)
        return malformed(u"a tool call has no name, or no id of its own"_s);
    if (call.malformed || isBlank(arguments))
        item.insert(u"arguments", u"{}"_s);
    m_reply.message.blocks.append({call, nativeItem(item)});
    return QList<StreamEvent>{call};
}

StreamDecoder::Events ResponsesDecoder::finish(const QJsonObject &response)
{
    QList<StreamEvent> events;
    for (const QJsonValue item : m_hadItems ? QJsonArray() : response[u"output"].toArray()) {
        const Events more = takeItem(item.toObject());
        if (!more)
            return std::unexpected(more.error());
        events += *more;
    }
    if (!m_openText.isEmpty())
        m_reply.message.blocks.append({Text{m_openText}});

    const QString cutBy = response[u"incomplete_details"][u"reason"].toString();
    if (cutBy == u"content_filter")
        m_reply = {m_reply.message, StopReason::Refusal, cutBy};
    else if (!cutBy.isEmpty() || response[u"status"].toString() == u"incomplete")
        m_reply.stop = StopReason::OutputLimit;
    else if (m_isInsideCall)
        return malformed(u"the response ended inside a tool call"_s);
    else if (m_reply.stop == StopReason::EndTurn && !m_reply.message.toolCalls().isEmpty())
        m_reply.stop = StopReason::ToolUse;

    const QJsonValue usage = response[u"usage"];
    const QJsonValue input = usage[u"input_tokens_details"];
    m_reply.message.usage =
        usageOf(usage[u"input_tokens"].toInteger(), input[u"cached_tokens"].toInteger(),
                input[u"cache_write_tokens"].toInteger(), usage[u"output_tokens"].toInteger());
    m_finished = true;
    return events;
}

} // namespace systole
