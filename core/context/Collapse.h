#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

/// Layer 4. The boundary, still without its summary, that folds up the old responses and their results. The
/// newest quarter of the window stays, as do the user's messages, news, and earlier summaries.
Boundary planCollapse(const Projection &projection, const ContextLimits &limits);

} // namespace systole
