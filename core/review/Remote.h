#pragma once

#include "core/git/GitRepository.h"

namespace systole {

/// The remote to which a repository's current branch is pushed.
struct Remote {
    QString branch;
    QString name; ///< Empty if HEAD is detached, or if there is no remote to choose.
    /// The path of `gh` or `glab`. Empty if the one that the remote needs is not installed.
    QString pullRequestProgram;

    /// Blocks.
    static Remote of(const GitRepository &repository);

    /// Pushes the branch under its own name, even if it tracks another branch.
    ProcessSpec pushProcess(const GitRepository &repository) const;
    ProcessSpec pullRequestProcess(const GitRepository &repository) const;
};

} // namespace systole
