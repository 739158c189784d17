#pragma once

#include "core/base/EnumNames.h"

namespace systole {

enum class HookEvent {
    SessionStart,
    SessionEnd,
    UserPromptSubmit,
    PreToolUse,
    PermissionRequest,
    PostToolUse,
    PostToolUseFailure,
    Notification,
    PreCompact,
    PostCompact,
    SubagentStart,
    SubagentStop,
    Stop,
    TaskCompleted,
    TeammateIdle
};

inline constexpr auto hookEventNames = enumNames<HookEvent>({
    {HookEvent::SessionStart, u"SessionStart"},
    {HookEvent::SessionEnd, u"SessionEnd"},
    {HookEvent::UserPromptSubmit, u"UserPromptSubmit"},
    {HookEvent::PreToolUse, u"PreToolUse"},
    {HookEvent::PermissionRequest, u"PermissionRequest"},
    {HookEvent::PostToolUse, u"PostToolUse"},
    {HookEvent::PostToolUseFailure, u"PostToolUseFailure"},
    {HookEvent::Notification, u"Notification"},
    {HookEvent::PreCompact, u"PreCompact"},
    {HookEvent::PostCompact, u"PostCompact"},
    {HookEvent::SubagentStart, u"SubagentStart"},
    {HookEvent::SubagentStop, u"SubagentStop"},
    {HookEvent::Stop, u"Stop"},
    {HookEvent::TaskCompleted, u"TaskCompleted"},

    {HookEvent::TeammateIdle, u"TeammateIdle"},
});

struct HookStarted {
    int run = 0; ///< A number that pairs this event with its HookFinished.
    HookEvent event = HookEvent::Stop;
    QString label; ///< The hook's status message or, if it has none, its command.
};

struct HookFinished {
    int run = 0;
    bool succeeded = true; ///< False if the hook failed or objected.
    QString output;
    QStringList messages; ///< Messages to show to the user.
};

} // namespace systole
