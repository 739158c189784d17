#pragma once

#include "tests/support/Scratch.h"

#include <QRandomGenerator>

namespace systole::testing {

/// Returns a shell command that creates, changes, moves or removes one of a few paths. The command may fail.
QString randomFileCommand(QRandomGenerator &random);

/// Lists the name, type, mode, link target and checksum of every file in the project, outside .git.
QString listingOf(const Scratch &scratch);

} // namespace systole::testing
