#pragma once

#include <QStringList>

namespace systole {

/// Describes the programs and files that a repository's configuration makes git run or read. The sandbox has
/// to protect them.
struct GitSetup {
    QString workingTree;
    /// The git folder and the common folder, which differ in a linked worktree. Empty outside a repository.
    QStringList gitFolders;
    /// The paths outside the git folders whose content git would execute: included files, a hooks folder, and
    /// submodules that are not checked out. If git fails, the list holds the whole folder passed to of().
    QStringList executedPaths;
    bool configuresPrograms = false; ///< True if even a read-only git command may run a configured program.
    /// True if the repository has no hooks, and only the settings that init and clone write.
    bool hasDefaultConfig = true;
    bool usesLfs = false; ///< True if git's settings define the Git LFS filter.
    QString problem; ///< The reason why git could not read the repository. Empty on success.

    /// Describes the repository that git would find from `folder`. Blocks.
    static GitSetup of(const QString &folder);
};

} // namespace systole
