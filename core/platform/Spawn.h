#pragma once

#include "core/platform/ProcessSpec.h"

#include <sys/types.h>

namespace systole {

/// Returns the path of one of Systole's own programs, which lie beside it or in its libexec folder.
QString ownHelper(const QString &name);

/// Starts a program on the real files, as the leader of a new session. Unlike QProcess, this does not copy
/// Systole's address space, and the child belongs to no thread. A stream of -1 is /dev/null. If `name` is
/// set, the program runs under that name.
Result<pid_t> spawn(const ProcessSpec &spec, const StandardStreams &streams, const QString &name = {});

/// Waits for the child, and kills it after `timeoutMs`. Returns its exit code, or nullopt if a signal ended
/// it.
std::optional<int> waitForExit(pid_t child, int timeoutMs);

Error startFailure(const QString &program, const QString &cause);

} // namespace systole
