#pragma once

#include "core/permissions/PermissionChain.h"
#include "ui/theme/Runs.h"

namespace systole {

/// A few words on the step of the chain that decided, with the rule or the file that it turned on.
Runs reasonRuns(const Verdict &verdict);

} // namespace systole
