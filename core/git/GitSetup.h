#pragma once

#include <QStringList>

namespace systole {

/// What a repository's configuration makes git run or read, which is what the sandbox has to guard.
struct GitSetup {
    QString workingTree;
    QStringList gitFolders; ///< They differ in a linked worktree. There are none outside a repository.
    /// The paths outside the git folders whose content git would execute: included files, a folder of hooks,
    /// and submodules that are not checked out. If git cannot tell, this is the whole folder.
    QStringList executedPaths;
    bool namesPrograms = false; ///< Even a git command that only reads may run a program.
    bool isAsCloned = true; ///< There is no hook, and no setting but those that init and clone write.
    bool usesLfs = false;
    QString problem; ///< Why git could not read the repository, if so.

    /// Describes the repository that git would find from `folder`. Blocks.
    static GitSetup of(const QString &folder);
};

} // namespace systole
