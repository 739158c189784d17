#pragma once

#include "core/base/Result.h"
#include "core/protocol/Approval.h"

namespace systole {

// These functions block.

/// Returns a review of how the files in `root`, including untracked ones, differ from the commit at which
/// HEAD has forked from `base`. With an empty `base`, they are compared with HEAD.
Result<ReviewRequest> readWorkingTreeChanges(const QString &root, const QString &base);

/// Returns the remote's default branch, or else a local "main" or "master". Empty if there is none of those.
Result<QString> findBaseBranch(const QString &root);

} // namespace systole
