#pragma once

#include "ui/diff/DiffLayout.h"

namespace systole {

/// Finds the blocks of three or more lines that one hunk removes and another adds, perhaps with other
/// indentation. Returns an entry for each of `files`.
QList<QList<MovedLines>> findMovedBlocks(const QList<DiffFile> &files);

} // namespace systole
