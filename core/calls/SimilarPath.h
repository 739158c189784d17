#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// Returns a further line for an error message, which names what `missing` was probably meant to be. Empty if
/// nothing beside it is like it. Paths for which `isHidden` is true are never named. Blocks.
QString similarPathHint(const QString &missing, const WorkspaceView &workspace,
                        const std::function<bool(const QString &)> &isHidden);

} // namespace systole
