#pragma once

#include "app/CommandLine.h"
#include "core/session/Backend.h"

namespace systole {

/// Runs `systole doctor` for the current folder, and yields the exit code.
QFuture<int> runDoctorCommand(const DoctorCommandLine &command, Backend &backend, QObject *context);

} // namespace systole
