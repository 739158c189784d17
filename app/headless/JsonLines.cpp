#include "app/headless/JsonLines.h"

#include "core/base/Json.h"
#include "core/base/NewId.h"
#include "core/base/Resources.h"
#include "core/context/ToolList.h"
#include "core/model/AnthropicEncoder.h"
#include "core/protocol/SlashCommand.h"
#include "core/tools/BuiltInTools.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QJsonObject usageJson(const Usage &usage)
{
    return {{u"input_tokens"_s, usage.uncachedInput},
            {u"cache_creation_input_tokens"_s, usage.cacheWrite()},
            {u"cache_read_input_tokens"_s, usage.cacheRead},
            {u"output_tokens"_s, usage.output}};
}

QJsonValue orNull(std::optional<double> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject usageByModel(const UsageTotals &usageTotals)
{
    QMap<QString, UsageRecord> sums;
    for (const UsageRecord &usageRecord : usageTotals.records())
        sums[usageRecord.model] += usageRecord;
    QJsonObject models;
    for (const auto &[model, line] : sums.asKeyValueRange())
        models.insert(model,
                      QJsonObject{{u"inputTokens"_s, line.usage.uncachedInput},
                                  {u"cacheCreationInputTokens"_s, line.usage.cacheWrite()},
                                  {u"cacheReadInputTokens"_s, line.usage.cacheRead},
                                  {u"outputTokens"_s, line.usage.output},
                                  {u"costUSD"_s, orNull(line.dollars)}});
    return models;
}

/// Returns the block as JSON in Anthropic's format, whichever API the block came from.
QByteArray blockJson(const Block &block)
{
    const auto *thinking = block.as<Thinking>();
    const QByteArray json = anthropicBlock(block);
    return json.isEmpty() && thinking
        ? toJson({{u"type"_s, u"thinking"_s}, {u"thinking"_s, thinking->text}, {u"signature"_s, QString()}})
        : json;
}

QString errorName(ModelError::Kind kind)
{
    using enum ModelError::Kind;
    return kind == RateLimited ? u"rate_limit"_s
        : kind == Overloaded   ? u"overloaded"_s
        : kind == Server       ? u"server_error"_s
                               : u"unknown"_s;
}

/// Reports an API failure as "success" with is_error set, as scripts written for other agents expect.
QString resultSubtype(const TurnResult &turnResult)
{
    if (turnResult.isSuccess() || turnResult.error || turnResult.end == EndReason::ModelFailed)
        return u"success"_s;
    if (turnResult.end == EndReason::BudgetExhausted)
        return u"error_max_budget_usd"_s;
    return turnResult.end == EndReason::MaxTurns ? u"error_max_turns"_s : u"error_during_execution"_s;
}

} // namespace

JsonLines::JsonLines(const QString &sessionId)
    : m_sessionId(sessionId)
{
}

QByteArray JsonLines::init(const Project &project, KeySource keySource, const QList<McpStatus> &servers) const
{
    const Provider provider = project.settings.chosenProvider();
    QJsonArray tools;
    for (const ToolDefinition &tool :
         ToolList::forModel(modelOn(provider, provider.model), builtInTools(), project.policy).tools)
        tools.append(tool.name);
    QJsonArray states;
    for (const McpStatus &server : servers) {
        states.append(QJsonObject{{u"name"_s, server.name}, {u"status"_s, mcpStateNames.name(server.state)}});
        std::ranges::copy_if(server.tools, std::back_inserter(tools),
                             [&project](const QString &tool) { return !project.policy.hides(tool); });
    }
    QJsonArray agents;
    std::ranges::transform(project.agents.kinds, std::back_inserter(agents), &AgentDefinition::name);
    QStringList commands = SlashCommand::names.all();
    QJsonArray skills;
    for (const Skill &skill : project.skills.skills()) {
        skills.append(skill.name);
        if (skill.isForUser && !commands.contains(skill.name))
            commands.append(skill.name);
    }
    return line(u"system"_s,
                {{u"subtype"_s, u"init"_s},
                 {u"cwd"_s, project.root},
                 {u"model"_s, provider.model},
                 {u"provider"_s, provider.name},
                 {u"tools"_s, tools},
                 {u"mcp_servers"_s, states},
                 {u"agents"_s, agents},
                 {u"slash_commands"_s, QJsonArray::fromStringList(commands)},
                 {u"skills"_s, skills},
                 {u"permissionMode"_s, permissionModeNames.name(project.policy.mode)},
                 {u"apiKeySource"_s, keySourceName(keySource, provider)},
                 {u"systole_version"_s, version()}});
}

QByteArrayList JsonLines::linesFor(const Event &event) const
{
    if (const auto *recorded = event.as<MessageRecorded>())
        return messageLines(*recorded->message, {});
    if (const auto *nested = event.as<SubagentEvent>(); nested && nested->event->as<MessageRecorded>())
        return messageLines(*nested->event->as<MessageRecorded>()->message, nested->parentCallId);
    if (const auto *retry = event.as<RetryScheduled>())
        return {retryLine(retry->wait)};
    if (const auto *recorded = event.as<BoundaryRecorded>())
        return {boundaryLine(recorded->boundary)};
    if (const auto *batch = event.as<BatchSummary>())
        return {line(u"tool_use_summary"_s,
                     {{u"summary"_s, batch->text},
                      {u"preceding_tool_use_ids"_s, QJsonArray::fromStringList(batch->callIds)}})};
    if (const auto *suggested = event.as<PromptSuggested>())
        return {line(u"prompt_suggestion"_s, {{u"suggestion"_s, suggested->text}})};
    if (const auto *raw = event.as<RawEvent>())
        return {withMember(line(u"stream_event"_s, {{u"parent_tool_use_id"_s, QJsonValue()}}), "event",
                           minified(raw->json))};
    return {};
}

QByteArray JsonLines::result(const RunSummary &summary) const
{
    QJsonArray denials;
    for (const ToolCall &call : summary.denials)
        denials.append(QJsonObject{
            {u"tool_name"_s, call.name}, {u"tool_use_id"_s, call.id}, {u"tool_input"_s, call.input}});

    const TurnResult &turnResult = summary.end.turnResult;
    const QString subtype = resultSubtype(turnResult);
    QJsonObject fields{
        {u"subtype"_s, subtype},
        {u"is_error"_s, !turnResult.isSuccess()},
        {u"terminal_reason"_s, endReasonNames.name(turnResult.end)},
        {u"stop_reason"_s,
         summary.end.lastStop ? QJsonValue(stopReasonNames.name(*summary.end.lastStop)) : QJsonValue()},
        {u"num_turns"_s, summary.end.steps},
        {u"duration_ms"_s, qint64(summary.duration.count())},
        {u"duration_api_ms"_s, qint64(summary.apiDuration.count())},
        {u"total_cost_usd"_s, orNull(summary.usageTotals.total().dollars)},
        {u"usage"_s, usageJson(summary.usageTotals.total().usage)},
        {u"modelUsage"_s, usageByModel(summary.usageTotals)},
        {u"permission_denials"_s, denials}};
    if (subtype == u"success")
        fields.insert(u"result", turnResult.isSuccess() ? summary.answer.text : turnResult.explanation());
    else
        fields.insert(u"errors", QJsonArray{turnResult.explanation()});
    return line(u"result"_s, fields);
}

QByteArray JsonLines::line(const QString &type, QJsonObject fields) const
{
    fields.insert(u"type", type);
    fields.insert(u"uuid", newId());
    fields.insert(u"session_id", m_sessionId);
    return toJson(fields);
}

QByteArrayList JsonLines::messageLines(const Message &message, const QJsonValue &parentCallId) const
{
    if (message.author != Author::Model && message.author != Author::Tool)
        return {};
    const QString role = message.author == Author::Model ? u"assistant"_s : u"user"_s;
    QJsonObject head{{u"role"_s, role}};
    if (message.author == Author::Model)
        head = {{u"role"_s, role},
                {u"id"_s, message.id},
                {u"type"_s, u"message"_s},
                {u"model"_s, message.model},
                {u"stop_reason"_s, QJsonValue()},
                {u"usage"_s, usageJson(message.usage)}};

    QByteArrayList lines;
    for (const Block &block : message.blocks) {
        if (const QByteArray json = blockJson(block); !json.isEmpty())
            lines.append(withMember(line(role, {{u"parent_tool_use_id"_s, parentCallId}}), "message",
                                    withMember(toJson(head), "content", '[' + minified(json) + ']')));
    }
    return lines;
}

QByteArray JsonLines::boundaryLine(const Boundary &boundary) const
{
    const QJsonObject metadata{
        {u"trigger"_s, boundary.cause == Boundary::Cause::ManualCompact ? u"manual"_s : u"auto"_s},
        {u"cause"_s, boundaryCauseNames.name(boundary.cause)},
        {u"pre_tokens"_s, boundary.tokensBefore},
        {u"post_tokens"_s, boundary.tokensAfter}};
    return line(u"system"_s,
                {{u"subtype"_s, boundary.isCompaction() ? u"compact_boundary"_s : u"context_boundary"_s},
                 {u"compact_metadata"_s, metadata}});
}

QByteArray JsonLines::retryLine(const RetryWait &wait) const
{
    return line(
        u"system"_s,
        {{u"subtype"_s, u"api_retry"_s},
         {u"attempt"_s, wait.attempt},
         {u"max_retries"_s, wait.maxAttempts},
         {u"retry_delay_ms"_s, qint64(wait.delay.count())},
         {u"error_status"_s, wait.error.httpStatus != 0 ? QJsonValue(wait.error.httpStatus) : QJsonValue()},
         {u"error"_s, errorName(wait.error.kind)}});
}

} // namespace systole
