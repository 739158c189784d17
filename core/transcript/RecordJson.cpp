#include "core/transcript/RecordJson.h"

#include "core/base/Overloaded.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto authorNames = enumNames<Author>({
    {Author::User, u"user"},
    {Author::Model, u"model"},
    {Author::Tool, u"tool"},
    {Author::Systole, u"systole"},
});

constexpr auto outcomeNames = enumNames<ToolOutcome>({
    {ToolOutcome::Succeeded, u"succeeded"},
    {ToolOutcome::Failed, u"failed"},
    {ToolOutcome::Denied, u"denied"},
    {ToolOutcome::Cancelled, u"cancelled"},
    {ToolOutcome::PartlyApplied, u"partly_applied"},
    {ToolOutcome::Rejected, u"rejected"},
});

/// Builds an object without the members that are null, false, zero or empty, which readers assume by default.
QJsonObject sparse(std::initializer_list<std::pair<QString, QJsonValue>> members)
{
    static const QList<QJsonValue> defaults{QJsonValue(), false, 0, QString(), QJsonArray(), QJsonObject()};
    QJsonObject object;
    for (const auto &[key, value] : members) {
        if (!defaults.contains(value))
            object.insert(key, value);
    }
    return object;
}

template <typename Item, typename Convert>
QJsonArray arrayOf(const QList<Item> &items, Convert convert)
{
    QJsonArray array;
    for (const Item &item : items)
        array.append(convert(item));
    return array;
}

template <typename Convert>
auto listOf(const QJsonValue &array, Convert convert)
{
    QList<std::invoke_result_t<Convert, QJsonValue>> items;
    for (const QJsonValue item : array.toArray())
        items.append(convert(item));
    return items;
}

QStringList strings(const QJsonValue &array)
{
    return array.toVariant().toStringList();
}

QJsonObject usageJson(const Usage &usage)
{
    return sparse({{u"input"_s, usage.uncachedInput},
                   {u"cacheRead"_s, usage.cacheRead},
                   {u"shortCacheWrite"_s, usage.shortCacheWrite},
                   {u"longCacheWrite"_s, usage.longCacheWrite},
                   {u"output"_s, usage.output}});
}

Usage readUsage(const QJsonValue &json)
{
    return {json[u"input"].toInteger(), json[u"cacheRead"].toInteger(), json[u"shortCacheWrite"].toInteger(),
            json[u"longCacheWrite"].toInteger(), json[u"output"].toInteger()};
}

QJsonObject imageJson(const Image &image)
{
    return {{u"type"_s, u"image"_s},
            {u"mediaType"_s, image.mediaType},
            {u"data"_s, QString::fromLatin1(image.data.toBase64())}};
}

Image readImage(const QJsonValue &json)
{
    return {json[u"mediaType"].toString(), QByteArray::fromBase64(json[u"data"].toString().toLatin1())};
}

QJsonObject blockJson(const Block &block)
{
    QJsonObject json = std::visit(
        Overloaded{[](const Text &text) { return sparse({{u"type"_s, u"text"_s}, {u"text"_s, text.text}}); },
                   [](const Thinking &thinking) {
                       return sparse({{u"type"_s, u"thinking"_s},
                                      {u"text"_s, thinking.text},
                                      {u"demanded"_s, thinking.isRequired}});
                   },
                   [](const Image &image) { return imageJson(image); },
                   [](const ToolCall &call) {
                       return sparse({{u"type"_s, u"call"_s},
                                      {u"id"_s, call.id},
                                      {u"name"_s, call.name},
                                      {u"input"_s, call.input},
                                      {u"malformed"_s, call.malformed}});
                   },
                   [](const ToolResult &result) {
                       return sparse({{u"type"_s, u"result"_s},
                                      {u"callId"_s, result.callId},
                                      {u"text"_s, result.text},
                                      {u"images"_s, arrayOf(result.images, imageJson)},
                                      {u"isError"_s, result.isError}});
                   },
                   [](const Opaque &) { return sparse({{u"type"_s, u"opaque"_s}}); }},
        block.content);
    // The native form is stored as a string, which preserves it byte for byte.
    if (block.native)
        json.insert(
            u"native",
            QJsonObject{{u"api"_s, block.native->api}, {u"json"_s, QString::fromUtf8(block.native->json)}});
    return json;
}

Block readBlock(const QJsonValue &json)
{
    const QString type = json[u"type"].toString();
    const QString text = json[u"text"].toString();
    Block block{Opaque()};
    if (type == u"text")
        block.content = Text{text};
    else if (type == u"thinking")
        block.content = Thinking{text, json[u"demanded"].toBool()};
    else if (type == u"image")
        block.content = readImage(json);
    else if (type == u"call")
        block.content = ToolCall{json[u"id"].toString(), json[u"name"].toString(), json[u"input"].toObject(),
                                 json[u"malformed"].toBool()};
    else if (type == u"result")
        block.content = ToolResult{json[u"callId"].toString(), text, listOf(json[u"images"], readImage),
                                   json[u"isError"].toBool()};
    // A damaged native form is dropped, since it would break every later request.
    const QJsonValue native = json[u"native"];
    if (const QByteArray form = native[u"json"].toString().toUtf8(); QJsonDocument::fromJson(form).isObject())
        block.native = NativeForm{native[u"api"].toString(), form};
    return block;
}

QJsonObject reportJson(const CallReport &report)
{
    return sparse(
        {{u"outcome"_s, outcomeNames.name(report.outcome)},
         {u"summary"_s, report.summary},
         {u"lines"_s, report.lines ? QJsonArray{report.lines->added, report.lines->removed} : QJsonArray()},
         {u"userNote"_s, report.userNote},
         {u"outputId"_s, report.outputId}});
}

CallReport readReport(const QJsonValue &json)
{
    const QJsonValue lines = json[u"lines"];
    return {outcomeNames.value(json[u"outcome"].toString()).value_or(ToolOutcome::Succeeded),
            json[u"summary"].toString(),
            lines.isArray() ? std::optional(LineCounts{lines[0].toInt(), lines[1].toInt()}) : std::nullopt,
            json[u"userNote"].toString(), json[u"outputId"].toString()};
}

QJsonObject contentJson(const MessagePtr &message)
{
    return sparse({{u"type"_s, u"message"_s},
                   {u"author"_s, authorNames.name(message->author)},
                   {u"blocks"_s, arrayOf(message->blocks, blockJson)},
                   {u"topic"_s, message->topic},
                   {u"model"_s, message->model},
                   {u"provider"_s, message->provider},
                   {u"usage"_s, usageJson(message->usage)},
                   {u"cutOff"_s, message->cutOff},
                   {u"attachment"_s, message->attachment},
                   {u"userCommand"_s, message->userCommand},
                   {u"report"_s,
                    message->author == Author::Tool || !message->userCommand.isEmpty()
                            || !message->report.summary.isEmpty()
                        ? reportJson(message->report)
                        : QJsonObject()}});
}

QJsonObject contentJson(const PromptPrefix &prefix)
{
    const auto toolJson = [](const ToolDefinition &tool) {
        return QJsonObject{{u"name"_s, tool.name},
                           {u"description"_s, tool.description},
                           {u"schema"_s, QString::fromUtf8(tool.schema)}};
    };
    return {{u"type"_s, u"prefix"_s},
            {u"system"_s, QJsonArray::fromStringList(prefix.system)},
            {u"tools"_s, arrayOf(prefix.tools, toolJson)}};
}

QJsonObject contentJson(const Boundary &boundary)
{
    return sparse({{u"type"_s, u"boundary"_s},
                   {u"cause"_s, boundaryCauseNames.name(boundary.cause)},
                   {u"removed"_s, QJsonArray::fromStringList(boundary.removed)},
                   {u"cleared"_s, QJsonArray::fromStringList(boundary.cleared)},
                   {u"summary"_s, boundary.summary},
                   {u"tokensBefore"_s, boundary.tokensBefore},
                   {u"tokensAfter"_s, boundary.tokensAfter},
                   {u"damagedBytes"_s, boundary.damagedBytes}});
}

QJsonObject contentJson(const SessionMemory &memory)
{
    return {{u"type"_s, u"memory"_s}, {u"text"_s, memory.text}, {u"through"_s, memory.throughId}};
}

QJsonObject contentJson(const WindowLimit &limit)
{
    return sparse({{u"type"_s, u"limit"_s},
                   {u"model"_s, limit.model},
                   {u"tokens"_s, limit.tokens},
                   {u"insteadOf"_s, limit.assumedTokens},
                   {u"provider"_s, limit.provider}});
}

QJsonObject contentJson(const ModelChoice &choice)
{
    QJsonObject json{{u"type"_s, u"choice"_s},
                     {u"provider"_s, choice.model.provider},
                     {u"model"_s, choice.model.id},
                     {u"origin"_s, choice.origin}};
    if (choice.mode)
        json.insert(u"mode", permissionModeNames.name(*choice.mode));
    if (choice.effort)
        json.insert(u"effort", effortNames.name(*choice.effort));
    return json;
}

QJsonObject contentJson(const BatchSummary &summary)
{
    return {{u"type"_s, u"batch"_s},
            {u"calls"_s, QJsonArray::fromStringList(summary.callIds)},
            {u"text"_s, summary.text}};
}

QJsonObject contentJson(const UsageRecord &usageRecord)
{
    return {{u"type"_s, u"bill"_s},
            {u"model"_s, usageRecord.model},
            {u"source"_s, querySourceNames.name(usageRecord.source)},
            {u"usage"_s, usageJson(usageRecord.usage)},
            {u"dollars"_s, usageRecord.dollars ? QJsonValue(*usageRecord.dollars) : QJsonValue()}};
}

QJsonObject contentJson(const Rewind &rewind)
{
    return {{u"type"_s, u"rewind"_s},
            {u"from"_s, rewind.from},
            {u"files"_s, rewind.files},
            {u"conversation"_s, rewind.conversation},
            {u"appliesDraft"_s, rewind.appliesDraft}};
}

std::optional<Record::Content> readContent(const QJsonObject &json)
{
    const auto text = [&json](QStringView key) { return json[key].toString(); };
    const QString type = text(u"type");
    if (const auto author = authorNames.value(text(u"author")); author && type == u"message")
        return std::make_shared<const Message>(Message{.id = text(u"id"),
                                                       .author = *author,
                                                       .blocks = listOf(json[u"blocks"], readBlock),
                                                       .topic = text(u"topic"),
                                                       .model = text(u"model"),
                                                       .usage = readUsage(json[u"usage"]),
                                                       .cutOff = json[u"cutOff"].toBool(),
                                                       .report = readReport(json[u"report"]),
                                                       .attachment = text(u"attachment"),
                                                       .provider = text(u"provider"),
                                                       .userCommand = text(u"userCommand")});
    if (type == u"prefix")
        return PromptPrefix{strings(json[u"system"]), listOf(json[u"tools"], [](const QJsonValue &tool) {
                                return ToolDefinition{tool[u"name"].toString(),
                                                      tool[u"description"].toString(),
                                                      tool[u"schema"].toString().toUtf8()};
                            })};
    if (const auto cause = boundaryCauseNames.value(text(u"cause")); cause && type == u"boundary")
        return Boundary{*cause,
                        strings(json[u"removed"]),
                        strings(json[u"cleared"]),
                        text(u"summary"),
                        json[u"tokensBefore"].toInteger(),
                        json[u"tokensAfter"].toInteger(),
                        json[u"damagedBytes"].toInteger()};
    if (type == u"rewind")
        return Rewind{text(u"from"), json[u"files"].toInt(), json[u"conversation"].toBool(),
                      json[u"appliesDraft"].toBool()};
    if (type == u"memory")
        return SessionMemory{text(u"text"), text(u"through")};
    if (type == u"limit" && json[u"tokens"].toInt() > 0)
        return WindowLimit{text(u"model"), json[u"tokens"].toInt(), json[u"insteadOf"].toInt(),
                           text(u"provider")};
    if (type == u"choice")
        return ModelChoice{{text(u"provider"), text(u"model")},
                           text(u"origin"),
                           permissionModeNames.value(text(u"mode")),
                           effortNames.value(text(u"effort"))};
    if (type == u"batch")
        return BatchSummary{strings(json[u"calls"]), text(u"text")};
    if (const auto source = querySourceNames.value(text(u"source")); source && type == u"bill")
        return UsageRecord{text(u"model"), *source, readUsage(json[u"usage"]),
                           json[u"dollars"].isDouble() ? std::optional(json[u"dollars"].toDouble())
                                                       : std::nullopt};
    return std::nullopt;
}

} // namespace

QJsonObject recordToJson(const Record &record)
{
    QJsonObject json = std::visit([](const auto &content) { return contentJson(content); }, record.content);
    json.insert(u"id", record.id);
    json.insert(u"parent", record.parentId);
    json.insert(u"time", qint64(record.time.count()));
    return json;
}

std::optional<Record> recordFromJson(const QJsonObject &json)
{
    const auto content = readContent(json);
    const QString id = json[u"id"].toString();
    if (!content || id.isEmpty())
        return std::nullopt;
    return Record{id, json[u"parent"].toString(), Milliseconds(json[u"time"].toInteger()), *content};
}

} // namespace systole
