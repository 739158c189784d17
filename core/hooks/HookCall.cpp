#include "core/hooks/HookCall.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

HookCall matchedOn(HookEvent event, const QString &key, const QString &subject, QJsonObject fields = {})
{
    fields.insert(key, subject);
    return {event, subject, fields};
}

QString triggerName(bool manual)
{
    return manual ? u"manual"_s : u"auto"_s;
}

} // namespace

HookCall HookCall::sessionStart(const QString &source)
{
    return matchedOn(HookEvent::SessionStart, u"source"_s, source);
}

HookCall HookCall::sessionEnd(const QString &reason)
{
    return matchedOn(HookEvent::SessionEnd, u"reason"_s, reason);
}

HookCall HookCall::promptSubmit(const QString &prompt)
{
    return {HookEvent::UserPromptSubmit, std::nullopt, {{u"prompt"_s, prompt}}};
}

HookCall HookCall::beforeTool(HookEvent event, const ToolCall &call, const Action &action)
{
    // Hooks expect absolute paths, but the model may give relative paths.
    QJsonObject input = call.input;
    for (const QStringView key : {u"file_path", u"notebook_path"}) {
        if (input.contains(key) && !action.namedPath.isEmpty())
            input.insert(key, action.namedPath);
    }
    HookCall hookCall =
        matchedOn(event, u"tool_name"_s, call.name, {{u"tool_input"_s, input}, {u"tool_use_id"_s, call.id}});
    hookCall.action = action;
    if (event == HookEvent::PermissionRequest)
        hookCall.fields.insert(u"permission_suggestions", QJsonArray());
    return hookCall;
}

HookCall HookCall::afterTool(const ToolCall &call, const Action &action, const QString &output, bool failed,
                             Milliseconds duration)
{
    HookCall hookCall =
        beforeTool(failed ? HookEvent::PostToolUseFailure : HookEvent::PostToolUse, call, action);
    QJsonObject response{{u"success"_s, true},
                         {action.kind == Action::Kind::Command ? u"stdout"_s : u"text"_s, output}};
    // A command's two streams are read as one, and no hook runs for a call that the user has interrupted.
    if (action.kind == Action::Kind::Command) {
        response.insert(u"stderr", QString());
        response.insert(u"interrupted", false);
    }
    if (!action.namedPath.isEmpty())
        response.insert(u"filePath", action.namedPath);
    hookCall.fields.insert(u"duration_ms", qint64(duration.count()));
    if (failed) {
        hookCall.fields.insert(u"error", output);
        hookCall.fields.insert(u"is_interrupt", false);
    } else {
        hookCall.fields.insert(u"tool_response", response);
    }
    return hookCall;
}

HookCall HookCall::permissionPrompt(const QString &message)
{
    return matchedOn(HookEvent::Notification, u"notification_type"_s, u"permission_prompt"_s,
                     {{u"message"_s, message}});
}

HookCall HookCall::idlePrompt(const QString &message)
{
    return matchedOn(HookEvent::Notification, u"notification_type"_s, u"idle_prompt"_s,
                     {{u"message"_s, message}});
}

HookCall HookCall::preCompact(bool manual, const QString &focus)
{
    return matchedOn(HookEvent::PreCompact, u"trigger"_s, triggerName(manual),
                     {{u"custom_instructions"_s, focus}});
}

HookCall HookCall::postCompact(bool manual, const QString &summary)
{
    return matchedOn(HookEvent::PostCompact, u"trigger"_s, triggerName(manual),
                     {{u"compact_summary"_s, summary}});
}

HookCall HookCall::stop(bool sentBackBefore, const QString &lastAnswer)
{
    return {HookEvent::Stop,
            std::nullopt,
            {{u"stop_hook_active"_s, sentBackBefore}, {u"last_assistant_message"_s, lastAnswer}}};
}

HookCall HookCall::subagentStart()
{
    return {HookEvent::SubagentStart};
}

HookCall HookCall::taskCompleted(const QString &id, const QString &subject, const QString &description,
                                 const QString &teammate)
{
    HookCall call{HookEvent::TaskCompleted,
                  std::nullopt,
                  {{u"task_id"_s, id}, {u"task_subject"_s, subject}, {u"task_description"_s, description}}};
    if (!teammate.isEmpty())
        call.fields.insert(u"teammate_name", teammate);
    return call;
}

HookCall HookCall::teammateIdle(const QString &teammate)
{
    return {HookEvent::TeammateIdle, std::nullopt, {{u"teammate_name"_s, teammate}}};
}

HookCall HookCall::forSubagent(const std::optional<AgentName> &agent) const
{
    HookCall call = *this;
    if (!agent)
        return call;
    call.fields.insert(u"agent_id", agent->id);
    call.fields.insert(u"agent_type", agent->kind);
    if (event == HookEvent::Stop)
        call.fields.insert(u"agent_transcript_path", agent->transcriptPath);
    call.subject = subject.value_or(agent->kind);
    call.event = event == HookEvent::Stop ? HookEvent::SubagentStop : event;
    return call;
}

} // namespace systole
