#pragma once

#include "core/conversation/Message.h"
#include "core/permissions/Action.h"
#include "core/settings/HookSettings.h"

namespace systole {

/// Of a subagent at work.
struct AgentName {
    QString id;
    QString kind;
};

/// An occasion for hooks, with what they are told of it.
struct HookCall {
    HookEvent event;
    std::optional<QString> subject; ///< What a matcher is tested on. Without one, every hook matches.
    QJsonObject fields;
    std::optional<Action> action; ///< What an "if" is tested on.
    bool forProjectOnly = false; ///< The other hooks have had this occasion already.

    static HookCall sessionStart(const QString &source);
    static HookCall sessionEnd(const QString &reason);
    static HookCall promptSubmit(const QString &prompt);
    static HookCall beforeTool(HookEvent event, const ToolCall &call, const Action &action);
    static HookCall afterTool(const ToolCall &call, const Action &action, const QString &output, bool failed);
    static HookCall permissionPrompt(const QString &message);
    static HookCall idlePrompt(const QString &message);
    static HookCall preCompact(bool manual, const QString &focus);
    static HookCall postCompact(bool manual, const QString &summary);
    static HookCall stop(bool sentBackBefore, const QString &lastAnswer);
    static HookCall subagentStart();

    /// The same occasion in a subagent's work, if there is one.
    HookCall by(const std::optional<AgentName> &agent) const;
};

} // namespace systole
