#pragma once

#include "core/permissions/PermissionChain.h"

namespace systole {

/// Returns the rules for "Always allow": the narrowest rules that allow `action` and actions that differ only
/// in their arguments. Empty if no rule could allow the action, or if the rule would allow almost anything.
QStringList suggestRules(const Policy &policy, const Action &action);

} // namespace systole
