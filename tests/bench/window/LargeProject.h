#pragma once

#include "tests/bench/window/TimedApplication.h"

namespace systole::bench {

/// Times everyday actions in the real window, and prints the results. The project is a clone of `repository`,
/// or 50,000 generated files if that is empty.
void measureLargeProject(TimedApplication &application, const QString &repository);

} // namespace systole::bench
