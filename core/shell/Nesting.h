#pragma once

#include "core/base/Result.h"

namespace systole {

/// Refuses a line that nests so deeply that shfmt would take many seconds and much memory over it, and bash
/// could run out of stack. A chain of && or || nests too. Quoted text counts, since `eval` and `bash -c` read
/// it.
Result<void> checkNesting(QStringView line);

} // namespace systole
