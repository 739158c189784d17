#pragma once

#include "tests/fuzz/Parsers.h"

namespace systole::testing {

/// Returns the fuzz targets for the parsers that read files: a project's configuration, and what Systole
/// stores.
QList<Parser> fileParsers();

} // namespace systole::testing
