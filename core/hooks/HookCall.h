#pragma once

#include "core/conversation/Message.h"
#include "core/permissions/Action.h"
#include "core/settings/HookSettings.h"

namespace systole {

/// Identifies a running subagent.
struct AgentName {
    QString id;
    QString kind;
    QString transcriptPath;
};

/// Describes an event that can trigger hooks, with the input that the hooks receive.
struct HookCall {
    HookEvent event;
    /// The text that a hook's matcher is tested against. If unset, every matcher matches.
    std::optional<QString> subject;
    QJsonObject fields; ///< The event's own members of the JSON that a hook reads on standard input.
    std::optional<Action> action; ///< The action that a hook's "if" condition is tested against.
    bool forProjectOnly = false; ///< True if only the project's hooks run, because the others already ran.

    /// `source` is "startup", "resume", "clear" or "compact".
    static HookCall sessionStart(const QString &source);
    /// `reason` is "clear" or "other".
    static HookCall sessionEnd(const QString &reason);
    static HookCall promptSubmit(const QString &prompt);
    /// `event` is PreToolUse or PermissionRequest.
    static HookCall beforeTool(HookEvent event, const ToolCall &call, const Action &action);
    static HookCall afterTool(const ToolCall &call, const Action &action, const QString &output, bool failed,
                              Milliseconds duration);
    static HookCall permissionPrompt(const QString &message);
    static HookCall idlePrompt(const QString &message);
    static HookCall preCompact(bool manual, const QString &focus);
    static HookCall postCompact(bool manual, const QString &summary);
    /// `sentBackBefore` is true if a Stop hook has already made the model continue in this turn.
    static HookCall stop(bool sentBackBefore, const QString &lastAnswer);
    static HookCall subagentStart();

    /// `teammate` is empty if the lead has completed the task.
    static HookCall taskCompleted(const QString &id, const QString &subject, const QString &description,
                                  const QString &teammate);

    static HookCall teammateIdle(const QString &teammate);
    /// Returns a copy of this call that is attributed to the subagent `agent`, or an unchanged copy if
    /// `agent` is unset.
    HookCall forSubagent(const std::optional<AgentName> &agent) const;
};

} // namespace systole
