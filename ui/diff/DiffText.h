#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/diff/HunkState.h"

namespace systole {

/// Describes a row of a diff in words, for a screen reader.
QString describeRow(const FileChange &change, const DiffRow &row, HunkState state);

} // namespace systole
