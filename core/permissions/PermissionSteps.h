#pragma once

// The steps of the permission checks. Other folders use PermissionChain.h and CommandAccess.h.

#include "core/permissions/Policy.h"

namespace systole {

/// The subject of the permission checks: an action or, for a command, one part of the command.
struct PermissionCase {
    const Policy &policy;
    const Action &action;
    const CommandPart *part = nullptr;

    QList<PathUse> paths() const { return part ? part->paths : QList<PathUse>(); }

    bool isSandboxed() const { return action.confinement != Confinement::Outside; }
};

/// Returns true if a Read or Edit call, as `kind` says, could use the path without approval.
bool mayAccess(const Policy &policy, Action::Kind kind, const PathUse &use);

/// Returns true if the path is secret under the name that was given, or under its real name.
bool isSecret(const Policy &policy, const QString &named, const QString &real);

/// Returns true if the command may change the real project, in a mode that promises a way back.
bool needsCheckpoint(const Policy &policy, const Action &action);

/// Returns the rule that lets the part use the network or leave the sandbox. Returns null if there is no such
/// rule, or if the command needs neither.
const Rule *ruleForConfinement(const PermissionCase &asked);

/// Returns true if a command that nobody has approved may use the path in this way, in a draft or on trial.
bool staysWithinOverlay(const PermissionCase &asked, const PathUse &use);

/// Steps 2 to 7 can only restrict. The first step that denies decides; if none denies, the first step that
/// asks decides.
Verdict evaluateCase(const PermissionCase &asked);

} // namespace systole
