#pragma once

#include "app/SystemBackend.h"

namespace systole {

// These functions are `systole serve`. Each returns the program's exit code.

/// Joins the standard input and output to this user's engine, which it starts if none runs.
int serveOverStdio(const Locations &locations);

/// Has the engine close its sessions and end, and waits for that.
int stopEngine(const Locations &locations);

/// Runs the engine, which accepts its clients on the socket that is its standard input.
int runEngine(SystemBackend::Options options, char **argv);

} // namespace systole
