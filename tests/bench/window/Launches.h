#pragma once

namespace systole::bench {

/// Starts Systole and the baseline alternately, and prints their launch times, memory use and idle wake-ups.
void measureLaunches();

} // namespace systole::bench
