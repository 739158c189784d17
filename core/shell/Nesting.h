#pragma once

#include "core/base/Result.h"

namespace systole {

/// Refuses a line whose parentheses and braces nest so deeply that shfmt would take many seconds over it, and
/// bash could run out of stack. Quoted ones count too, since `eval` and `bash -c` read those.
Result<void> checkNesting(QStringView line);

} // namespace systole
