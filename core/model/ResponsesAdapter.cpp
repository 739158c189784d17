#include "core/model/ResponsesAdapter.h"

#include "core/base/Json.h"
#include "core/model/OpenAiWire.h"
#include "core/model/ResponsesDecoder.h"
#include "core/platform/Files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkRequest>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QJsonObject inputText(const QString &text)
{
    return {{u"type"_s, u"input_text"_s}, {u"text"_s, text}};
}

QJsonObject inputImage(const Image &image)
{
    return {{u"type"_s, u"input_image"_s}, {u"image_url"_s, dataUrl(image)}, {u"detail"_s, u"auto"_s}};
}

QJsonObject messageItem(const QString &role, const QJsonValue &content)
{
    return {{u"type"_s, u"message"_s}, {u"role"_s, role}, {u"content"_s, content}};
}

QJsonObject resultItem(const ToolResult &result)
{
    QJsonArray parts{inputText(resultText(result))};
    for (const Image &image : result.images)
        parts.append(inputImage(image));
    return {{u"type"_s, u"function_call_output"_s},
            {u"call_id"_s, result.callId},
            {u"output"_s, result.images.isEmpty() ? QJsonValue(resultText(result)) : parts}};
}

/// Encodes a block of a model's message. The result is empty if only another API understands the block.
QByteArray outputItem(const Block &block, bool lostThinking)
{
    if (block.native && block.native->api == responsesApi) {
        if (!lostThinking)
            return block.native->json;
        // The server uses the id to link an item to its reasoning, and rejects the item if the reasoning is
        // missing.
        QJsonObject item = QJsonDocument::fromJson(block.native->json).object();
        item.remove(u"id");
        return toJson(item);
    }
    if (const auto *call = block.as<ToolCall>())
        return toJson({{u"type"_s, u"function_call"_s},
                       {u"call_id"_s, call->id},
                       {u"name"_s, call->name},
                       {u"arguments"_s, QString::fromUtf8(toJson(call->input))}});
    if (const auto *text = block.as<Text>())
        return toJson(messageItem(u"assistant"_s,
                                  QJsonArray{QJsonObject{{u"type"_s, u"output_text"_s},
                                                         {u"text"_s, text->text},
                                                         {u"annotations"_s, QJsonArray()}}}));
    return {};
}

QByteArrayList itemsOf(const Message &message)
{
    if (const ToolResult *result = message.result())
        return {toJson(resultItem(*result))};
    QByteArrayList items;
    QJsonArray parts;
    for (const Block &block : message.blocks) {
        if (message.author == Author::Model)
            items.append(outputItem(block, message.lostThinking));
        else if (const auto *text = block.as<Text>())
            parts.append(inputText(text->text));
        else if (const auto *image = block.as<Image>())
            parts.append(inputImage(*image));
    }
    if (!parts.isEmpty())
        items.append(toJson(messageItem(u"user"_s, parts)));
    items.removeAll(QByteArray());
    return items;
}

QByteArray functionsJson(const QList<ToolDefinition> &tools)
{
    QByteArrayList items;
    for (const ToolDefinition &tool : tools)
        items.append(withMember(toJson({{u"type"_s, u"function"_s},
                                        {u"name"_s, tool.name},
                                        {u"description"_s, tool.description},
                                        {u"strict"_s, false}}),
                                "parameters", tool.schema));
    return jsonArray(items);
}

/// Returns a value that stays the same throughout a conversation, by which a plan's server finds its cache.
QString cacheKeyOf(const ModelRequest &request)
{
    return digestOf(request.messages.isEmpty() ? QByteArray() : request.messages.first()->id.toUtf8())
        .first(32);
}

} // namespace

ResponsesAdapter::ResponsesAdapter()
    : m_refused({{u"output limit"_s, u"max_output_tokens"_s},
                 {u"summary"_s, u"reasoning.summar"_s},
                 {u"effort"_s, u"reasoning.effort|does not support thinking"_s}})
{
}

void ResponsesAdapter::addHeaders(QNetworkRequest &http, const ModelRequest &request) const
{
    if (request.model.provider.usesPlan())
        http.setRawHeader("session-id", cacheKeyOf(request).toLatin1());
}

QByteArray ResponsesAdapter::encode(const ModelRequest &request)
{
    // The system prompt is not sent as `instructions`, because newer models place that field after the input,
    // where it is not cached.
    QByteArrayList input;
    if (!request.prefix.system.isEmpty())
        input.append(toJson(messageItem(u"developer"_s, request.prefix.system.join(u"\n\n"))));
    // A plan takes function tools only as an item of the input.
    const bool usesPlan = request.model.provider.usesPlan();
    if (usesPlan && !request.prefix.tools.isEmpty())
        input.append(withMember(R"({"type":"additional_tools","role":"developer"})", "tools",
                                m_history.toolsOf(request, functionsJson)));
    for (const QByteArrayList &items : m_history.of(request, itemsOf))
        input += items;

    QByteArray body = toJson(parameters(request));
    if (!usesPlan && !request.prefix.tools.isEmpty())
        body = withMember(std::move(body), "tools", m_history.toolsOf(request, functionsJson));
    return withArray(std::move(body), "input", input);
}

std::unique_ptr<StreamDecoder> ResponsesAdapter::decoder(const ModelRequest &request) const
{
    return std::make_unique<ResponsesDecoder>(request.model.id);
}

bool ResponsesAdapter::dropRejectedOption(const ModelInfo &model, const ModelError &error)
{
    return m_refused.learn(model, error);
}

QJsonObject ResponsesAdapter::parameters(const ModelRequest &request) const
{
    QJsonObject json{{u"model"_s, request.model.id}, {u"stream"_s, true}, {u"store"_s, false}};
    if (request.model.provider.usesPlan())
        json.insert(u"prompt_cache_key", cacheKeyOf(request));
    else if (!m_refused.has(request.model, u"output limit"_s))
        json.insert(u"max_output_tokens", request.maxOutputTokens);
    if (!request.mayCallTools)
        json.insert(u"tool_choice", u"none"_s);
    QJsonObject reasoning;
    if (!m_refused.has(request.model, u"summary"_s))
        reasoning.insert(u"summary", u"auto"_s);
    if (const auto effort = request.nearestEffort(); effort && !m_refused.has(request.model, u"effort"_s))
        reasoning.insert(u"effort", effortNames.name(*effort));
    if (!reasoning.isEmpty())
        json.insert(u"reasoning", reasoning);
    return json;
}

} // namespace systole
