#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// Returns a sentence for the model that names what `missing` was probably meant to be, with a space before
/// it. Empty if nothing in the project is like it. Paths for which `isHidden` is true are never named.
/// Blocks.
QString similarPathHint(const QString &missing, const WorkspaceView &workspace,
                        const std::function<bool(const QString &)> &isHidden);

} // namespace systole
