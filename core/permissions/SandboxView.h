#pragma once

#include "core/permissions/Policy.h"

namespace systole {

/// Returns the paths outside the work folders that every sandboxed command can read: the system's folders,
/// toolchains, package caches, the rest of the project's repository, and what a Read rule allows as a whole.
/// Only paths that exist are listed, and they may contain symlinks. Blocks.
QStringList sandboxView(const Policy &policy);

/// Returns true if the sandbox never shows `realPath`, not even on request: it is secret, or the user has
/// denied it.
bool isNeverShown(const Policy &policy, const QString &realPath);

/// Returns the working tree that the project is a subfolder of. Empty if there is none, or if it is as wide
/// as the home folder, as a repository of dotfiles is.
QString enclosingRepository(const Policy &policy);

} // namespace systole
