#pragma once

#include "core/base/EnumNames.h"

namespace systole {

enum class PermissionMode { Default, Draft, AcceptEdits, Plan, DontAsk, BypassPermissions };

inline constexpr auto permissionModeNames = enumNames<PermissionMode>({
    {PermissionMode::Default, u"default"},
    {PermissionMode::Draft, u"draft"},
    {PermissionMode::AcceptEdits, u"acceptEdits"},
    {PermissionMode::Plan, u"plan"},
    {PermissionMode::DontAsk, u"dontAsk"},
    {PermissionMode::BypassPermissions, u"bypassPermissions"},
});

enum class Permission { Allow, Ask, Deny }; // Ordered from most to least permissive.

/// Where a command runs.
enum class Confinement {
    Sandbox,
    Network, ///< In the sandbox, with the host's network.
    Outside
};

enum class ActionKind { Internal, Read, Edit, Command, Fetch, WebSearch, Mcp };

/// The result of the permission checks for one action, with the reason.
struct Verdict {
    /// The permission check that decided the outcome.
    enum class Step {
        Managed,
        PlanMode,
        DenyRule,
        AskRule,
        Opaque,
        Hook,
        Destruction,
        ProtectedPath,
        NoCheckpoint,
        LeavesSandbox,
        UsesNetwork,
        PrivateAddress,
        Secret,
        NeedsNoApproval,
        AllowRule,
        Mode,
        NothingAllows
    };

    Permission outcome = Permission::Ask;
    Step step = Step::NothingAllows;
    QString rule;
    QString path; ///< The path that decided the outcome, if any.
    bool nobodyToAsk = false; ///< True if the action is denied only because no user is there to ask.

    bool operator==(const Verdict &) const = default;
};

} // namespace systole
