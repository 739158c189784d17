#pragma once

#include "core/git/GitRepository.h"

#include <QFuture>
#include <QStringList>

namespace systole {

struct GitState {
    QString branch; ///< Empty if HEAD is detached.
    QStringList recentCommits; ///< "abc1234 Subject", newest first.
    GitRepository repository;
};

/// Returns the branch and the recent commits. Blocks. Fails with NotFound if `folder` is not in a repository.
Result<GitState> readGitState(const QString &folder);

/// Starts listing the uncommitted changes, a line each, as `git status --short` prints them. That is slow on
/// a large tree, so git is killed if `owner` is destroyed first.
QFuture<Result<QStringList>> readGitChanges(const GitRepository &repository, QObject *owner);

} // namespace systole
