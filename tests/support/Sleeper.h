#pragma once

#include <QString>

namespace systole::testing {

/// Returns a command that ignores SIGTERM and never ends by itself. While it runs, the file `name` exists and
/// is locked. A lock is used because a process id from the sandbox is meaningless outside it.
QString sleeper(const QString &name);

/// Returns true if the sleeper() command that created this file is still running.
bool isRunning(const QString &path);

} // namespace systole::testing
