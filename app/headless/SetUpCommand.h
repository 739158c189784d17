#pragma once

#include "app/CommandLine.h"
#include "app/SystemBackend.h"

namespace systole {

/// Runs `systole config`, `systole login`, `systole logout` or `systole mcp`, in the current folder. The
/// future holds the exit code.
QFuture<int> runSetUpCommand(const SetUpCommandLine &command, SystemBackend &backend);

} // namespace systole
