#pragma once

#include "core/permissions/PermissionChain.h"

namespace systole {

/// Returns a message that tells the model why a call was denied and what to do instead.
QString explainDenial(const Verdict &verdict, const Action &action);

} // namespace systole
