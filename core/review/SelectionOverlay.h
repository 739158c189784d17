#pragma once

#include "core/calls/Decision.h"
#include "core/process/Trial.h"

namespace systole {

/// Mounts a throwaway overlay on the project at `root`, and writes the hunks that `selection` accepts to it.
/// Changes to files outside the project are left out. Blocks.
Result<TrialPtr> mountSelection(SessionSandbox &sandbox, const QString &root, const Decision &selection);

} // namespace systole
