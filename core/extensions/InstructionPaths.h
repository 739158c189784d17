#pragma once

#include "core/base/Paths.h"
#include "core/permissions/Policy.h"

namespace systole {

/// The folders above a project whose files for agents count in it, the outermost first: those of its
/// repository, and those in the user's home. Anyone may have written to the others, such as /tmp.
QStringList foldersAbove(const QString &root, const Locations &locations);

/// The folders below `root` that lead to `file`, the outermost first. It stops at other people's packages.
QStringList foldersLeadingTo(const QString &file, const QString &root);

/// Whether a project's text may have this file sent along unasked. No mode opens more than the project to it,
/// and there not what the user keeps out of the repository, such as .env, unless a rule allows just that.
bool projectMayName(const Policy &policy, const QString &realPath);

/// For the user: a file that could not be used.
QString notUsed(const QString &path, const QString &cause);

} // namespace systole
