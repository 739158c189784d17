#include "core/model/AnthropicEncoder.h"

#include "core/base/Json.h"
#include "core/base/Overloaded.h"
#include "core/base/Text.h"

#include <QJsonArray>
#include <QtMath>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Turn = AnthropicEncoder::Turn;

QJsonObject textJson(const QString &text)
{
    return {{u"type"_s, u"text"_s}, {u"text"_s, text}};
}

QJsonObject imageJson(const Image &image)
{
    const QJsonObject source{{u"type"_s, u"base64"_s},
                             {u"media_type"_s, image.mediaType},
                             {u"data"_s, QString::fromLatin1(image.data.toBase64())}};
    return {{u"type"_s, u"image"_s}, {u"source"_s, source}};
}

QJsonObject callJson(const ToolCall &call)
{
    return {{u"type"_s, u"tool_use"_s}, {u"id"_s, call.id}, {u"name"_s, call.name}, {u"input"_s, call.input}};
}

QJsonObject resultJson(const ToolResult &result)
{
    const QString text = isBlank(result.text) ? u"(no output)"_s : result.text;
    QJsonObject json{{u"type"_s, u"tool_result"_s}, {u"tool_use_id"_s, result.callId}, {u"content"_s, text}};
    if (result.isError) {
        json.insert(u"is_error", true);
    } else if (!result.images.isEmpty()) {
        QJsonArray content{textJson(text)};
        for (const Image &image : result.images)
            content.append(imageJson(image));
        json.insert(u"content", content);
    }
    return json;
}

QByteArray marked(const QByteArray &block, const QByteArray &cacheControl)
{
    return withMember(block, "cache_control", cacheControl);
}

QByteArray toolsJson(const QList<ToolDefinition> &tools)
{
    QByteArrayList items;
    for (const ToolDefinition &tool : tools)
        items.append(withMember(toJson({{u"name"_s, tool.name}, {u"description"_s, tool.description}}),
                                "input_schema", tool.schema));
    return jsonArray(items);
}

QByteArray systemJson(const QStringList &sections, const QByteArray &cacheControl)
{
    QByteArrayList items;
    for (const QString &section : sections)
        items.append(toJson(textJson(section)));
    items.last() = marked(items.last(), cacheControl);
    return jsonArray(items);
}

QJsonObject parameters(const ModelRequest &request)
{
    QJsonObject json{
        {u"model"_s, request.model.id}, {u"max_tokens"_s, request.maxOutputTokens}, {u"stream"_s, true}};
    if (request.model.adaptiveThinking)
        json.insert(u"thinking", QJsonObject{{u"type"_s, u"adaptive"_s}, {u"display"_s, u"summarized"_s}});
    if (request.model.usesFastMode())
        json.insert(u"speed", u"fast"_s);
    if (!request.mayCallTools)
        json.insert(u"tool_choice", QJsonObject{{u"type"_s, u"none"_s}});
    QJsonObject output;
    if (const auto effort = request.nearestEffort())
        output.insert(u"effort", effortNames.name(*effort));
    if (request.taskBudget) {
        QJsonObject budget{{u"type"_s, u"tokens"_s}, {u"total"_s, request.taskBudget->total}};
        if (request.taskBudget->remaining)
            budget.insert(u"remaining", *request.taskBudget->remaining);
        output.insert(u"task_budget", budget);
    }
    if (!output.isEmpty())
        json.insert(u"output_config", output);
    return json;
}

Turn encodeMessage(const Message &message)
{
    Turn turn{message.author == Author::Model};
    for (const Block &block : message.blocks) {
        if (const QByteArray json = anthropicBlock(block); !json.isEmpty())
            turn.blocks.append(json);
    }
    return turn;
}

bool endsTurn(const QList<const Turn *> &turns, qsizetype index)
{
    return index + 1 == turns.size() || turns[index + 1]->fromModel != turns[index]->fromModel;
}

/// Returns the blocks that get a cache marker: the last block of each of the two newest user turns. The
/// newest marker writes the cache. The older marker reads the previous request's cache entry, which the
/// server would not find by itself at a distance of more than 20 blocks.
QList<const QByteArray *> blocksToMark(const QList<const Turn *> &turns)
{
    QList<const QByteArray *> blocks;
    for (qsizetype index = turns.size() - 1; index >= 0 && blocks.size() < 2; --index) {
        if (!turns[index]->fromModel && endsTurn(turns, index))
            blocks.append(&turns[index]->blocks.last());
    }
    return blocks;
}

/// Appends the messages to `body`. The history is most of a request, so each byte is copied only once.
QByteArray withHistory(QByteArray body, const QList<Turn> &messages, const QByteArray &cacheControl)
{
    constexpr qsizetype framing = 100;
    QList<const Turn *> turns;
    qsizetype size = body.size() + framing;
    for (const Turn &message : messages) {
        if (!message.blocks.isEmpty())
            turns.append(&message);
        for (const QByteArray &block : message.blocks)
            size += block.size() + framing;
    }
    const QList<const QByteArray *> toMark = blocksToMark(turns);

    // A rounded size lets the growing history reuse the memory of the previous request.
    body.reserve(qNextPowerOfTwo(quint64(size)));
    body.back() = ',';
    body += R"("messages":[)";
    for (qsizetype index = 0; index < turns.size(); ++index) {
        if (index == 0 || endsTurn(turns, index - 1))
            body += turns[index]->fromModel ? R"({"role":"assistant","content":[)"
                                            : R"({"role":"user","content":[)";
        for (const QByteArray &block : turns[index]->blocks)
            body.append(toMark.contains(&block) ? marked(block, cacheControl) : block).append(',');
        if (endsTurn(turns, index))
            body.replace(body.size() - 1, 1, "]},");
    }
    body.chop(turns.isEmpty() ? 0 : 1);
    body += "]}";
    return body;
}

} // namespace

QByteArray anthropicBlock(const Block &block)
{
    if (block.native && block.native->api == anthropicApi)
        return block.native->json;
    return std::visit(Overloaded{[](const Text &text) { return toJson(textJson(text.text)); },
                                 [](const Image &image) { return toJson(imageJson(image)); },
                                 [](const ToolCall &call) { return toJson(callJson(call)); },
                                 [](const ToolResult &result) { return toJson(resultJson(result)); },
                                 [](const Thinking &) { return QByteArray(); },
                                 [](const Opaque &) { return QByteArray(); }},
                      block.content);
}

QByteArray AnthropicEncoder::encode(const ModelRequest &request)
{
    const QByteArray cacheControl = request.cacheLifetime == CacheLifetime::Long
        ? R"({"type":"ephemeral","ttl":"1h"})"
        : R"({"type":"ephemeral"})";
    QByteArray body = toJson(parameters(request));
    if (request.search)
        body = withMember(std::move(body), "tools", jsonArray({request.search->toolJson()}));
    else if (!request.prefix.tools.isEmpty())
        body = withMember(std::move(body), "tools", m_history.toolsOf(request, toolsJson));
    if (!request.prefix.system.isEmpty())
        body = withMember(std::move(body), "system", systemJson(request.prefix.system, cacheControl));
    return withHistory(std::move(body), m_history.of(request, encodeMessage), cacheControl);
}

} // namespace systole
