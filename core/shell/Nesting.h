#pragma once

#include "core/base/Result.h"

namespace systole {

/// Rejects a line that nests so deeply that its analysis or bash could run out of stack. A sequence of && or
/// || is nesting too. Quoted text is included, because `eval` and `bash -c` parse it.
Result<void> checkNesting(const QString &line);

} // namespace systole
