#pragma once

#include "core/base/Result.h"

namespace systole {

/// Opens a file at a 1-based line with the user's `command`. If `command` is empty, uses the graphical editor
/// that VISUAL or EDITOR names, or else the first known graphical editor that is installed. The desktop's
/// file handler is never used, because it might execute the file. This function starts a process, so call it
/// on a thread pool.
Result<void> openInEditor(const QString &command, const QString &path, int line, const QString &projectRoot);

} // namespace systole
