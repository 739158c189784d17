#pragma once

#include "core/base/EnumNames.h"

namespace systole {

enum class PermissionMode { Default, Draft, AcceptEdits, Auto, Plan, DontAsk, BypassPermissions };

inline constexpr auto permissionModeNames = enumNames<PermissionMode>({
    {PermissionMode::Default, u"default"},
    {PermissionMode::Draft, u"draft"},
    {PermissionMode::AcceptEdits, u"acceptEdits"},
    {PermissionMode::Auto, u"auto"},
    {PermissionMode::Plan, u"plan"},
    {PermissionMode::DontAsk, u"dontAsk"},
    {PermissionMode::BypassPermissions, u"bypassPermissions"},
});

enum class Permission { Allow, Ask, Deny }; // Ordered from most to least permissive.

/// Where a command runs.
enum class Confinement {
    Sandbox,
    Network, ///< In the sandbox, with access to some hosts or ports.
    Outside
};

enum class ActionKind { Internal, Read, Edit, Command, Fetch, WebSearch, Mcp };

/// The result of the permission checks for one action, with the reason.
struct Verdict {
    /// The permission check that decided the outcome.
    enum class Step {
        Managed, ///< A rule of the administrator's managed policy.
        PlanMode,
        DenyRule,
        AskRule,
        Opaque, ///< The command cannot be parsed, or may hide a command that a deny or ask rule names.
        Hook,
        Destruction, ///< The command may remove a critical path, such as the project or the home folder.
        ProtectedPath,
        NoCheckpoint, ///< A rewind could not undo the command.
        LeavesSandbox,
        UsesNetwork,
        PrivateAddress,
        ShowsPath,
        Secret,
        NeedsNoApproval,
        AllowRule,
        Mode, ///< The permission mode allows the action.
        Trial, ///< The command runs at once, and its changes are judged afterwards.
        Classifier, ///< In auto mode, a model has decided. `reason` holds its words.
        NothingAllows
    };

    Permission outcome = Permission::Ask;
    Step step = Step::NothingAllows;
    QString rule; ///< The rule that decided the outcome, if any.
    QString path; ///< The path that decided the outcome, if any.
    bool nobodyToAsk = false; ///< True if the action is denied only because no user is there to ask.

    QString reason;

    bool operator==(const Verdict &) const = default;
};

} // namespace systole
