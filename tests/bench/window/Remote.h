#pragma once

#include "tests/bench/window/TimedApplication.h"

namespace systole::bench {

/// Prints how long a remote session takes to open and to answer, through a real sshd and a slow link.
void measureRemote(TimedApplication &application);

} // namespace systole::bench
