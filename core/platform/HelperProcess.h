#pragma once

#include "core/base/Result.h"

#include <QByteArrayList>

#include <sys/types.h>

namespace systole {

/// Returns the path of one of Systole's own programs, which lie beside it or in its libexec folder.
QString ownHelper(const QString &name);

/// Starts a long-lived helper in a session of its own, in "/", with no environment. Unlike a QProcess, the
/// helper belongs to no thread. `arguments` begins with the program's name. Standard error goes to `output`
/// too, and both are discarded if `output` is -1.
Result<pid_t> spawnHelper(const QString &program, QByteArrayList arguments, int input, int output);

/// Returns true if the child has exited, or does so within `timeoutMs`. The child still has to be collected.
bool waitForExit(pid_t child, int timeoutMs);

} // namespace systole
