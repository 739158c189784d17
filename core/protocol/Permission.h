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

enum class Permission { Allow, Ask, Deny }; // From the most to the least permissive.

/// Where a command runs.
enum class Confinement {
    Sandbox,
    Network, ///< In the sandbox, with the host's network.
    Outside
};

enum class ActionKind { Internal, Read, Edit, Command, Fetch, WebSearch, Mcp };

struct Verdict {
    /// The step of the chain that decided.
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
    QString path; ///< The one that it turned on, if any.
    bool nobodyToAsk = false; ///< That is why it denies.

    bool operator==(const Verdict &) const = default;
};

} // namespace systole
