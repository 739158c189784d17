#pragma once

#include "core/base/Paths.h"
#include "core/permissions/Policy.h"

namespace systole {

/// Runs the permission checks on `action`. A command gets the strictest verdict of its parts. If nobody can
/// be asked, a verdict of Ask becomes Deny.
Verdict evaluate(const Policy &policy, const Action &action);

/// Runs the checks on one part of the action's command.
Verdict evaluatePart(const Policy &policy, const Action &action, const CommandPart &part);

/// Returns true if the command would run on trial, as long as `action.mayRunOnTrial` is set.
bool runsOnTrial(const Policy &policy, const Action &action);

/// Returns true in auto mode if the action asks, and a model may answer. Questions about the user's own
/// rules, protected paths, secrets and private addresses always go to the user.
bool mayBeLeftToModel(const Policy &policy, const Action &action);

bool mayReadUnasked(const Policy &policy, const QString &realPath);

/// Returns true if the command can run with the project mounted read-only.
bool onlyReads(const Policy &policy, const Action &action);

/// Returns true if the command deletes files and the mode requires checking that the checkpoint covers them.
bool deletesFiles(const Policy &policy, const Action &action);

/// Returns true if a deny or ask rule for reading matches `path`.
bool isRestrictedByReadRule(const Policy &policy, const QString &path);

/// Returns true if `path` is left out of search results, because of a rule or because the file is secret.
bool isHiddenFromSearch(const Policy &policy, const QString &path);

} // namespace systole
