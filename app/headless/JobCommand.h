#pragma once

#include "app/CommandLine.h"
#include "app/SystemBackend.h"

namespace systole {

/// Runs `systole job` in the current folder. The future holds the exit code.
QFuture<int> runJobCommand(const JobCommandLine &command, SystemBackend &backend);

} // namespace systole
