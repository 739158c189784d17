#pragma once

#include "core/protocol/Permission.h"
#include "ui/widgets/TextSpan.h"

namespace systole {

/// A few words on the step of the chain that decided, with the rule or the file that it turned on.
TextSpans reasonSpans(const Verdict &verdict);

} // namespace systole
