#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Returns a note on what a search of `context.path` has left out, for a search that found nothing. It names
/// the linked folders and ignored repositories near the top, and begins with a space. Empty for a file.
/// Blocks.
QString noteOnSkippedFolders(const ReadOnlyContext &context);

} // namespace systole
