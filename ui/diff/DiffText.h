#pragma once

#include "ui/diff/DiffFile.h"
#include "ui/diff/HunkState.h"

namespace systole {

/// Describes a row of a diff in words, for a screen reader.
QString describeRow(const DiffFile &file, const DiffRow &row);

} // namespace systole
