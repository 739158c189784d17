#pragma once

#include "tests/bench/window/TimedApplication.h"

namespace systole::bench {

// These functions drive the real window in this process, against a scripted server, and print the timings.

void measureFrames(TimedApplication &application);
void measureStalls(TimedApplication &application);
void measureLargeReview(TimedApplication &application);

} // namespace systole::bench
