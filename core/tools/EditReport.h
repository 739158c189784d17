#pragma once

#include "core/tools/StagedEdits.h"

namespace systole {

/// Tells the model what became of one call's share, and how those lines now stand. `written` is what was
/// applied of `staged`. Make it on the pool.
ToolOutput reportEdit(const StagedEdits &staged, const StagedEdits::Share &share,
                      const HunkSelection &accepted, const ChangeSet &written, const QString &root);

} // namespace systole
