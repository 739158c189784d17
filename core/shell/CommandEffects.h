#pragma once

#include "core/shell/CommandAnalysis.h"
#include "core/shell/ShellScript.h"

namespace systole {

/// Where among `words` a command may start: at `program` and, if that runs another, at the words after it.
QList<qsizetype> possibleStarts(const QStringList &words, qsizetype program);

/// Fills in what `part` does to files, in every folder that `command` may run in. Its words start at
/// `program`.
void addEffects(CommandPart &part, const ShellCommand &command, qsizetype program,
                const CommandAnalysis::Surroundings &surroundings);

} // namespace systole
