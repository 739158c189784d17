#pragma once

#include <QStringList>

#include <optional>

namespace systole {

struct GitState {
    QString branch; ///< Empty if HEAD is detached.
    QStringList recentCommits; ///< "abc1234 Subject", newest first.
};

// Both go through libgit2, which runs no program that a repository's configuration names.

/// Nothing if `folder` is in no repository.
std::optional<GitState> readGitState(const QString &folder);

/// Uncommitted changes, a line each, as `git status --short` prints them. Slow on a large tree.
QStringList readGitChanges(const QString &folder);

} // namespace systole
