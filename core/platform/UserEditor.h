#pragma once

#include "core/base/Result.h"

namespace systole {

/// Opens a file at a line, counted from 1, with the user's `command`. Without one it takes the editor that
/// VISUAL or EDITOR names if that has a window of its own, or else the first such editor that is installed.
/// The desktop's handler is never asked: it may run the file. It starts a process, so use it on a pool.
Result<void> openInEditor(const QString &command, const QString &path, int line, const QString &projectRoot);

} // namespace systole
