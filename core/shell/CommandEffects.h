#pragma once

#include "core/shell/CommandAnalysis.h"
#include "core/shell/ShellScript.h"

namespace systole {

/// Fills in the effects of `part` on files, for every folder that `command` may run in. `program` is the
/// index of the program's name in `command.words`.
void addEffects(CommandPart &part, const ShellCommand &command, qsizetype program,
                const CommandAnalysis::Surroundings &surroundings);

} // namespace systole
