#pragma once

#include "core/base/Clock.h"
#include "core/base/EnumNames.h"

#include <QStringList>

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
    Stop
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
});

/// One handler of type "command"; docs/hooks.md describes the fields.
struct HookSettings {
    HookEvent event = HookEvent::Stop;
    QString matcher;
    QString condition; ///< A permission rule.
    QString command;
    std::optional<QStringList> arguments; ///< With these, no shell is involved.
    Milliseconds timeout{};
    bool async = false;
    bool failureBlocks = false;
    QString statusMessage;
    QString origin;
    bool fromProject = false; ///< The agent can edit what it calls, so it runs in the sandbox.
};

} // namespace systole
