#pragma once

// What a command may reach in the sandbox, once the permission checks have allowed it.

#include "core/permissions/Policy.h"

namespace systole {

/// Returns true if the user has agreed to the whole command, in a dialog or by a rule, a hook or the mode
/// bypassPermissions. A command that runs only because it can do no harm is not trusted.
bool isTrusted(const Policy &policy, const Action &action);

/// Returns the paths beyond Action::view that the sandbox shows to this command once it is allowed.
QStringList extraPathsFor(const Policy &policy, const Action &action);

/// Returns the hosts that the command may reach once it is allowed.
QStringList hostsFor(const Policy &policy, const Action &action);

/// Returns the folders in which the command sees only masked .env files, because nobody has approved the
/// command.
QStringList foldersToMask(const Policy &policy, const Action &action);

} // namespace systole
