#pragma once

#include <QString>

namespace systole::testing {

/// A command that ignores SIGTERM and never ends by itself. Once it runs, the file `name` is there, and is
/// locked: a process id would mean nothing outside the sandbox.
QString sleeper(const QString &name);

/// Whether the sleeper that made this file still runs.
bool isRunning(const QString &path);

} // namespace systole::testing
