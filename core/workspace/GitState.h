#pragma once

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

struct GitState {
    QString branch; ///< Empty if HEAD is detached.
    QStringList recentCommits; ///< "abc1234 Subject", newest first.
};

/// What a repository's own configuration has git do.
struct GitSetup {
    QStringList gitFolders; ///< Two in a linked worktree.
    QString hooksFolder; ///< If it is elsewhere.
    QStringList emptySubmodules; ///< git would take a repository that was put there for the submodule.
    bool namesPrograms = false; ///< Even a git command that only reads may run one.
};

// All go through libgit2, which runs no program that a repository's configuration names.

/// Nothing if `folder` is in no repository.
std::optional<GitState> readGitState(const QString &folder);

/// Uncommitted changes, a line each, as `git status --short` prints them. Slow on a large tree.
QStringList readGitChanges(const QString &folder);

GitSetup readGitSetup(const QString &folder);

/// Whether `test` holds for the absolute path of any file in the index.
bool gitTracksAny(const QString &folder, const std::function<bool(const QString &)> &test);

} // namespace systole
