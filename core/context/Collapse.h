#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

/// Layer 4: plans a boundary that replaces old responses and their results with a summary, which the caller
/// adds. The newest quarter of the context window is kept, as are the user's messages, reminders and earlier
/// summaries.
Boundary planCollapse(const Projection &projection, const ContextLimits &limits);

} // namespace systole
