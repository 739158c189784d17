#pragma once

namespace systole::fixture {

/// Starts the real program and the baseline by turns, and prints their times, memory and idle work.
void measureLaunches();

} // namespace systole::fixture
