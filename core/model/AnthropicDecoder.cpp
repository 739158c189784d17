#include "core/model/AnthropicDecoder.h"

#include "core/base/Json.h"
#include "core/model/AnthropicEncoder.h"
#include "core/model/ApiError.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString typeOf(const QJsonObject &json)
{
    return json[u"type"].toString();
}

NativeForm nativeForm(const QByteArray &json)
{
    return {anthropicApi, json};
}

/// Builds the block for a client-side or server-side tool call. The native form keeps the arguments as the
/// model wrote them, so that later requests preserve the key order.
Block callBlock(QJsonObject json, const QString &arguments)
{
    const QJsonObject initial = json.take(u"input").toObject();
    const QByteArray written =
        arguments.isEmpty() ? toJson(initial) : withoutLoneSurrogates(arguments.toUtf8());
    const QJsonDocument input = QJsonDocument::fromJson(written);
    const NativeForm native =
        nativeForm(withMember(toJson(json), "input", input.isObject() ? written : "{}"));
    if (typeOf(json) != u"tool_use")
        return {Opaque(), native};
    return {ToolCall{json[u"id"].toString(), json[u"name"].toString(), input.object(), !input.isObject()},
            native};
}

Block finishedBlock(QJsonObject json, const QString &text)
{
    const QString type = typeOf(json);
    if (type == u"text") {
        json.insert(u"text", text);
        const bool hasOtherFields = json.size() > 2;
        return {Text{text}, hasOtherFields ? std::optional(nativeForm(toJson(json))) : std::nullopt};
    }
    if (type == u"thinking") {
        json.insert(u"thinking", text);
        const bool isSigned = !json.value(u"signature").toString().isEmpty();
        return {Thinking{text}, isSigned ? std::optional(nativeForm(toJson(json))) : std::nullopt};
    }
    if (type == u"redacted_thinking")
        return {Thinking(), nativeForm(toJson(json))};
    if (type.endsWith(u"tool_use"))
        return callBlock(json, text);
    return {Opaque(), nativeForm(toJson(json))};
}

} // namespace

AnthropicDecoder::AnthropicDecoder(const QString &model, CacheLifetime cacheLifetime)
    : m_cacheLifetime(cacheLifetime)
    , m_reply{.message = {.author = Author::Model, .model = model}}
{
}

AnthropicDecoder::Events AnthropicDecoder::decode(const QByteArray &data)
{
    const QJsonDocument event = QJsonDocument::fromJson(data);
    if (!event.isObject())
        return malformed(u"an event is not a JSON object"_s);
    Events events = dispatch(event.object(), data);
    if (events)
        events->prepend(RawEvent{data});
    return events;
}

QByteArrayList AnthropicDecoder::eventsFor(const QJsonObject &response) const
{
    if (!response[u"content"].isArray())
        return {};
    QByteArrayList events;
    const auto add = [&events](const QString &type, QJsonObject event) {
        event.insert(u"type", type);
        events.append(toJson(event));
    };
    const QJsonArray blocks = response[u"content"].toArray();
    add(u"message_start"_s, {{u"message"_s, QJsonObject{{u"usage"_s, response[u"usage"]}}}});
    for (int index = 0; index < blocks.size(); ++index) {
        add(u"content_block_start"_s, {{u"index"_s, index}, {u"content_block"_s, blocks[index]}});
        add(u"content_block_stop"_s, {{u"index"_s, index}});
    }
    add(u"message_delta"_s,
        {{u"delta"_s,
          QJsonObject{{u"stop_reason"_s, response[u"stop_reason"]},
                      {u"stop_details"_s, response[u"stop_details"]}}}});
    add(u"message_stop"_s, {});
    return events;
}

std::optional<Reply> AnthropicDecoder::reply() const
{
    return m_finished ? std::optional(m_reply) : std::nullopt;
}

bool AnthropicDecoder::isInsideToolCall() const
{
    return !m_open.isEmpty() && typeOf(m_open.last().json).endsWith(u"tool_use");
}

AnthropicDecoder::Events AnthropicDecoder::dispatch(const QJsonObject &event, const QByteArray &data)
{
    const QString type = typeOf(event);
    const int index = event[u"index"].toInt();
    if (type == u"content_block_delta")
        return extendBlock(index, event[u"delta"].toObject());
    if (type == u"content_block_start")
        return startBlock(index, event[u"content_block"].toObject());
    if (type == u"content_block_stop")
        return closeBlock(index);
    if (type == u"message_start")
        return QList<StreamEvent>{mergeUsage(event[u"message"][u"usage"].toObject())};
    if (type == u"message_delta")
        return noteStop(event[u"delta"].toObject(), event[u"usage"].toObject());
    if (type == u"message_stop")
        return finishMessage();
    if (type == u"error" || event[u"error"].isObject())
        return std::unexpected(apiError(0, data));
    return {};
}

AnthropicDecoder::Events AnthropicDecoder::startBlock(int index, const QJsonObject &json)
{
    const QString type = typeOf(json);
    if (type.isEmpty() || m_open.contains(index))
        return malformed(u"a block has no type, or starts twice"_s);
    if (type != u"text" && type != u"thinking") {
        m_open.insert(index, {json, {}});
        return {};
    }
    const QString text = json[type].toString();
    m_open.insert(index, {json, text});
    return QList<StreamEvent>{
        Delta{index, type == u"text" ? Delta::Kind::Text : Delta::Kind::Thinking, text}};
}

AnthropicDecoder::Events AnthropicDecoder::extendBlock(int index, const QJsonObject &delta)
{
    const auto block = m_open.find(index);
    if (block == m_open.end())
        return malformed(u"a delta is for a block that is not open"_s);

    const QString type = typeOf(delta);
    if (type == u"text_delta" || type == u"thinking_delta") {
        const bool isText = type == u"text_delta";
        const QString text = delta[isText ? "text"_L1 : "thinking"_L1].toString();
        block->text += text;
        return QList<StreamEvent>{Delta{index, isText ? Delta::Kind::Text : Delta::Kind::Thinking, text}};
    }
    if (type == u"input_json_delta") {
        block->text += delta[u"partial_json"].toString();
    } else if (type == u"signature_delta") {
        block->json.insert(u"signature",
                           block->json.value(u"signature").toString() + delta[u"signature"].toString());
    } else if (type == u"citations_delta") {
        block->json.insert(u"citations", block->json.value(u"citations").toArray() + delta[u"citation"]);
    } else if (type == u"compaction_delta") {
        block->json.insert(u"content", delta[u"content"]);
        block->json.insert(u"encrypted_content", delta[u"encrypted_content"]);
    }
    return {};
}

AnthropicDecoder::Events AnthropicDecoder::closeBlock(int index)
{
    if (!m_open.contains(index))
        return malformed(u"a block ends that is not open"_s);
    const OpenBlock open = m_open.take(index);
    const Block block = finishedBlock(open.json, open.text);

    QList<StreamEvent> events;
    if (const auto *call = block.as<ToolCall>()) {
        const QList<ToolCall> earlier = m_reply.message.toolCalls();
        if (call->id.isEmpty() || call->name.isEmpty()
            || std::ranges::count(earlier, call->id, &ToolCall::id) > 0)
            return malformed(u"a tool call has no name, or no id of its own"_s);
        events.append(*call);
    }
    m_reply.message.blocks.append(block);
    return events;
}

AnthropicDecoder::Events AnthropicDecoder::noteStop(const QJsonObject &delta, const QJsonObject &usage)
{
    const QString reason = delta[u"stop_reason"].toString();
    if (reason == u"schema_enforcement_failed" || reason == u"server_timeout")
        return std::unexpected(ModelError{ModelError::Kind::Server, reason});
    m_reply.stop =
        reason == u"compaction" ? StopReason::Paused : stopReasonNames.value(reason).value_or(m_reply.stop);

    const QJsonValue details = delta[u"stop_details"];
    m_reply.stopDetail = details[u"explanation"].toString(details[u"category"].toString());
    return QList<StreamEvent>{mergeUsage(usage)};
}

AnthropicDecoder::Events AnthropicDecoder::finishMessage()
{
    const bool endedNormally = m_reply.stop == StopReason::EndTurn || m_reply.stop == StopReason::ToolUse;
    if (endedNormally && !m_open.isEmpty())
        return malformed(u"the message ended inside a block"_s);
    for (const OpenBlock &open : std::as_const(m_open)) {
        if (typeOf(open.json) == u"text")
            m_reply.message.blocks.append(finishedBlock(open.json, open.text));
    }
    m_finished = true;
    return {};
}

Usage AnthropicDecoder::mergeUsage(const QJsonObject &json)
{
    if (json[u"speed"].isString())
        m_charge.isFast = json[u"speed"] == u"fast"_s;
    // The counts are running totals. A count that is absent or null has not changed.
    Usage &usage = m_reply.message.usage;
    usage.uncachedInput = json[u"input_tokens"].toInteger(usage.uncachedInput);
    usage.cacheRead = json[u"cache_read_input_tokens"].toInteger(usage.cacheRead);
    usage.output = json[u"output_tokens"].toInteger(usage.output);

    const qint64 written = json[u"cache_creation_input_tokens"].toInteger(usage.cacheWrite());
    const qint64 presumedLong = written == usage.cacheWrite() ? usage.longCacheWrite
        : m_cacheLifetime == CacheLifetime::Long              ? written
                                                              : 0;
    usage.longCacheWrite = json[u"cache_creation"][u"ephemeral_1h_input_tokens"].toInteger(presumedLong);
    usage.shortCacheWrite = written - usage.longCacheWrite;
    return usage;
}

} // namespace systole
