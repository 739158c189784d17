#pragma once

#include "core/changes/FileState.h"

namespace systole {

/// Both sides' changes to `base`, or nothing if they collide. Where both changed the mode, `ours` counts.
std::optional<FileState> mergeStates(const FileState &base, const FileState &ours, const FileState &theirs);

} // namespace systole
