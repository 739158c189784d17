#include "core/model/ChatAdapter.h"

#include "core/base/Json.h"
#include "core/model/ChatDecoder.h"
#include "core/model/OpenAiWire.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Part = ChatAdapter::Part;

QJsonObject nativeObject(const Block &block)
{
    return block.native && block.native->api == chatApi ? QJsonDocument::fromJson(block.native->json).object()
                                                        : QJsonObject();
}

QJsonObject chatCallJson(const Block &block, const ToolCall &call)
{
    if (QJsonObject native = nativeObject(block); !native.isEmpty())
        return native;
    const QJsonObject function{{u"name"_s, call.name},
                               {u"arguments"_s, QString::fromUtf8(toJson(call.input))}};
    return {{u"id"_s, call.id}, {u"type"_s, u"function"_s}, {u"function"_s, function}};
}

/// Adds placeholder reasoning. Gemini and DeepSeek reject an assistant turn without their own reasoning
/// fields, which a turn written by another model lacks.
void addStandInReasoning(QJsonObject &json, QJsonArray &calls, const ModelInfo &model)
{
    if (model.id.contains(u"deepseek", Qt::CaseInsensitive) && !model.isSelfHosted()
        && !json.contains(u"reasoning_content") && !json.contains(u"reasoning"))
        json.insert(u"reasoning_content", u" "_s);

    if (!isGemini(model.id) || calls.isEmpty())
        return;
    const QString signature = u"skip_thought_signature_validator"_s;
    QJsonObject first = calls.at(0).toObject();
    if (model.provider.isOpenRouter()) {
        if (!json.contains(u"reasoning_details"))
            json.insert(u"reasoning_details",
                        QJsonArray{QJsonObject{{u"type"_s, u"reasoning.encrypted"_s},
                                               {u"format"_s, u"google-gemini-v1"_s},
                                               {u"id"_s, first.value(u"id")},
                                               {u"data"_s, signature}}});
    } else if (!first.contains(u"extra_content")) {
        first.insert(u"extra_content",
                     QJsonObject{{u"google"_s, QJsonObject{{u"thought_signature"_s, signature}}}});
        calls.replace(0, first);
    }
}

QByteArray assistantJson(const Message &message, const ModelInfo &model)
{
    QJsonObject json;
    QJsonArray calls;
    for (const Block &block : message.blocks) {
        if (const auto *call = block.as<ToolCall>())
            calls.append(chatCallJson(block, *call));
        else if (block.as<Thinking>())
            json = nativeObject(block);
    }
    addStandInReasoning(json, calls, model);
    const QString text = message.text();
    json.insert(u"role", u"assistant"_s);
    json.insert(u"content", text.isEmpty() && !calls.isEmpty() ? QJsonValue() : text);
    if (!calls.isEmpty())
        json.insert(u"tool_calls", calls);
    return toJson(json);
}

Part imagePart(const Image &image)
{
    return {toJson({{u"type"_s, u"image_url"_s}, {u"image_url"_s, QJsonObject{{u"url"_s, dataUrl(image)}}}}),
            true};
}

ChatAdapter::Encoded chatMessageJson(const Message &message, const ModelInfo &model)
{
    if (message.author == Author::Model)
        return {assistantJson(message, model), true};

    ChatAdapter::Encoded encoded;
    if (const ToolResult *result = message.result()) {
        encoded.message = toJson({{u"role"_s, u"tool"_s},
                                  {u"tool_call_id"_s, result->callId},
                                  {u"content"_s, resultText(*result)}});
        // A tool message can hold only text, so its images go into the next user turn.
        for (const Image &image : result->images)
            encoded.forUser << Part{jsonString(
                noteToModel(u"An image from the result of call %1 follows."_s.arg(result->callId)).text())}
                            << imagePart(image);
    }
    for (const Block &block : message.blocks) {
        if (const auto *text = block.as<Text>())
            encoded.forUser.append({jsonString(text->text)});
        else if (const auto *image = block.as<Image>())
            encoded.forUser.append(imagePart(*image));
    }
    return encoded;
}

/// Joins all parts into one user message, since some chat templates require alternating roles. The content is
/// a plain string unless there are images, since some templates accept only strings.
QByteArray userJson(const QList<Part> &parts)
{
    const bool hasImages = std::ranges::any_of(parts, &Part::isImage);
    QByteArrayList pieces;
    for (const auto &[json, isImage] : parts) {
        if (hasImages)
            pieces.append(isImage ? json : withMember(R"({"type":"text"})", "text", json));
        else
            pieces.append(json.sliced(1, json.size() - 2));
    }
    return withMember(R"({"role":"user"})", "content",
                      hasImages ? jsonArray(pieces) : QByteArray('"' + pieces.join(R"(\n\n)") + '"'));
}

} // namespace

QByteArray chatToolsJson(const QList<ToolDefinition> &tools)
{
    QByteArrayList items;
    for (const ToolDefinition &tool : tools)
        items.append(
            withMember(R"({"type":"function"})", "function",
                       withMember(toJson({{u"name"_s, tool.name}, {u"description"_s, tool.description}}),
                                  "parameters", tool.schema)));
    return jsonArray(items);
}

ChatAdapter::ChatAdapter()
    : m_refused({{u"max_tokens"_s, u"max_completion_tokens'? instead"_s},
                 {u"output limit"_s, u"max_(completion_)?tokens"_s},
                 {u"reasoning_effort"_s, u"reasoning.effort|does not support thinking|think value"_s},
                 {u"stream_options"_s, u"stream_options|include_usage"_s},
                 {u"cache_control"_s, u"cache_control"_s}})
{
}

QByteArray ChatAdapter::encode(const ModelRequest &request)
{
    QByteArrayList messages;
    if (!request.prefix.system.isEmpty())
        messages.append(
            toJson({{u"role"_s, u"system"_s}, {u"content"_s, request.prefix.system.join(u"\n\n")}}));
    QList<Part> userTurn;
    const auto endUserTurn = [&] {
        if (!userTurn.isEmpty())
            messages.append(userJson(std::exchange(userTurn, {})));
    };
    const auto encodeOne = [&request](const Message &message) {
        return chatMessageJson(message, request.model);
    };
    for (const Encoded &encoded : m_history.of(request, encodeOne)) {
        if (encoded.isFromModel)
            endUserTurn();
        if (!encoded.message.isEmpty())
            messages.append(encoded.message);
        userTurn += encoded.forUser;
    }
    endUserTurn();

    QByteArray body = toJson(parameters(request));
    if (!request.prefix.tools.isEmpty())
        body = withMember(std::move(body), "tools", m_history.toolsOf(request, chatToolsJson));
    return withArray(std::move(body), "messages", messages);
}

std::unique_ptr<StreamDecoder> ChatAdapter::decoder(const ModelRequest &request) const
{
    return std::make_unique<ChatDecoder>(request.model);
}

bool ChatAdapter::dropRejectedOption(const ModelInfo &model, const ModelError &error)
{
    return m_refused.learn(model, error);
}

QJsonObject ChatAdapter::parameters(const ModelRequest &request) const
{
    const auto takes = [&](const QString &option) { return !m_refused.has(request.model, option); };
    QJsonObject json{{u"model"_s, request.model.id}, {u"stream"_s, true}};
    if (takes(u"stream_options"_s))
        json.insert(u"stream_options", QJsonObject{{u"include_usage"_s, true}});
    if (takes(u"output limit"_s))
        json.insert(takes(u"max_tokens"_s) && request.model.vendor != u"openai" ? u"max_tokens"_s
                                                                                : u"max_completion_tokens"_s,
                    request.maxOutputTokens);
    // Few servers support effort levels above "high".
    if (const auto effort = request.nearestEffort(); effort && takes(u"reasoning_effort"_s))
        json.insert(u"reasoning_effort", effortNames.name(std::min(*effort, Effort::High)));
    // OpenRouter caches other vendors' prompts by itself, but Claude's only on request.
    if (request.model.provider.isOpenRouter() && request.model.id.contains(u"anthropic/")
        && takes(u"cache_control"_s)) {
        QJsonObject cache{{u"type"_s, u"ephemeral"_s}};
        if (request.cacheLifetime == CacheLifetime::Long)
            cache.insert(u"ttl", u"1h"_s);
        json.insert(u"cache_control", cache);
    }
    if (!request.mayCallTools && !request.prefix.tools.isEmpty())
        json.insert(u"tool_choice", u"none"_s);
    return json;
}

} // namespace systole
