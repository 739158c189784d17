#pragma once

#include "core/permissions/PermissionChain.h"

namespace systole {

/// For "Always allow": the narrowest rules that let this action through, and others that differ from it only
/// in their arguments. None if no rule could, or if one would allow just about anything.
QStringList suggestRules(const Policy &policy, const Action &action);

} // namespace systole
