#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace systole {

struct GitState {
    QString branch; ///< Empty if HEAD is detached.
    QStringList recentCommits; ///< "abc1234 Subject", newest first.
};

/// Returns the branch and the recent commits. Blocks. Fails with NotFound if `folder` is not in a repository.
Result<GitState> readGitState(const QString &folder);

/// Returns the uncommitted changes, a line each, as `git status --short` prints them. This is slow on a large
/// tree.
Result<QStringList> readGitChanges(const QString &folder);

} // namespace systole
