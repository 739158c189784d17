#pragma once

#include "tests/bench/window/TimedApplication.h"

namespace systole::fixture {

// These drive the real window in this process, against a scripted server, and print what they find.

void measureFrames(TimedApplication &application);
void measureStalls(TimedApplication &application);

} // namespace systole::fixture
