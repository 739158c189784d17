#pragma once

#include <QString>

namespace systole {

/// Returns the absolute `path` with its symlinks resolved. The path does not have to exist.
QString realPath(const QString &path);

/// Returns true if `path`, which is absolute or starts at the open `folder`, certainly leads through no
/// symlink as far as it exists. This takes one system call, where resolving a path takes one for each name in
/// it.
bool isFreeOfSymlinks(int folder, const QString &path);

} // namespace systole
