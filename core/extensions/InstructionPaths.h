#pragma once

#include "core/base/Paths.h"
#include "core/permissions/Policy.h"

namespace systole {

/// Returns the folders above a project whose agent files apply to the project, outermost first. These are the
/// folders in the project's repository or in the user's home. Anyone may have written to other folders, such
/// as /tmp.
QStringList foldersAbove(const QString &root, const Locations &locations);

/// Returns the folders between `root` and `file`, outermost first. Stops at folders of third-party packages.
QStringList foldersLeadingTo(const QString &file, const QString &root);

/// Returns true if a project's text may have this file sent to the model without approval. In every mode,
/// that excludes files outside the project and files that the user keeps out of the repository, such as .env,
/// unless a rule allows reading them.
bool projectMayName(const Policy &policy, const QString &realPath);

/// Returns a warning for the user that the file at `path` could not be used.
QString skippedFileWarning(const QString &path, const QString &cause);

} // namespace systole
