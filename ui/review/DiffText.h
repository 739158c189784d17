#pragma once

#include "ui/review/DiffRows.h"
#include "ui/review/HunkState.h"

namespace systole {

/// What a row of a diff shows, in words, for a screen reader.
QString describeRow(const FileChange &change, const DiffRow &row, HunkState state);

} // namespace systole
