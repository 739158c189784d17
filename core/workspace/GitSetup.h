#pragma once

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

// All of this goes through libgit2, which runs no program that a repository names.

/// What the repository that git would find from a folder has git do.
struct GitSetup {
    QString workingTree;
    QStringList gitFolders; ///< Two in a linked worktree; none if there is no repository.
    /// What git obeys outside those: included files, a folder of hooks, submodules that are not checked out.
    QStringList obeyedPaths;
    bool namesPrograms = false; ///< Even a git command that only reads may run one.
    bool isAsCloned = true; ///< It has no hook, and no setting but those that init and clone write.

    static GitSetup of(const QString &folder);
};

using PathTest = std::function<bool(const QString &absolutePath)>;

/// Whether `test` holds for any file in the index or in HEAD.
bool gitTracksAny(const QString &folder, const PathTest &test);

/// If `test` holds for any file in the index, writes a copy of that to `copy` in which git takes those files
/// for unchanged, and gives the path of the original.
std::optional<QString> copyIndexSkipping(const QString &folder, const PathTest &test, const QString &copy);

} // namespace systole
