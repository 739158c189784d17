#pragma once

#include "core/settings/Locations.h"

namespace systole {

/// The folders above a project whose files for agents count in it, the outermost first: those of its
/// repository, and those in the user's home. Anyone may have written to the others, such as /tmp.
QStringList foldersAbove(const QString &root, const Locations &locations);

/// The folders below `root` that lead to `file`, the outermost first. It stops at other people's packages.
QStringList foldersLeadingTo(const QString &file, const QString &root);

/// For the user: a file that could not be used.
QString notUsed(const QString &path, const QString &cause);

} // namespace systole
