#pragma once

#include "tests/support/Scratch.h"

#include <QRandomGenerator>

namespace systole::testing {

/// A command that makes, changes, moves or removes one of a few paths. It may fail.
QString randomFileCommand(QRandomGenerator &random);

/// Every name, kind, mode, target and content in the project, outside .git.
QString listingOf(const Scratch &scratch);

} // namespace systole::testing
