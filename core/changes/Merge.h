#pragma once

#include "core/changes/FileState.h"

namespace systole {

/// Merges the changes that `ours` and `theirs` made to `base`. Returns nullopt if they conflict. If both
/// sides changed the mode, `ours` wins.
std::optional<FileState> mergeStates(const FileState &base, const FileState &ours, const FileState &theirs);

} // namespace systole
