#pragma once

#include "core/shell/CommandAnalysis.h"
#include "core/shell/ShellScript.h"

namespace systole {

/// Fills in what `part` does to files, in every folder that `command` may run in. Its words start at
/// `program`.
void addEffects(CommandPart &part, const ShellCommand &command, qsizetype program,
                const CommandAnalysis::Surroundings &surroundings);

} // namespace systole
