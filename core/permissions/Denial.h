#pragma once

#include "core/permissions/PermissionChain.h"

namespace systole {

/// Tells the model why a call was denied, and what it can do.
QString explainDenial(const Verdict &verdict, const Action &action);

} // namespace systole
