#pragma once

#include "core/permissions/Policy.h"
#include "core/platform/FileTree.h"

namespace systole {

/// The files and folders that a deny rule of this family, "Read" or "Edit", names right now. Reads folders:
/// all of the project if a pattern calls for that, but elsewhere only three levels below the pattern's fixed
/// start.
QStringList deniedPaths(const Policy &policy, const QString &family, const FileTree &files);

} // namespace systole
