#pragma once

#include "app/CommandLine.h"

namespace systole {

/// Runs `systole draft run`, and returns the program's exit code. It needs an application object.
int runInDraft(const DraftCommandLine &command, const Locations &locations);

} // namespace systole
