#pragma once

#include "core/context/ContextLimits.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/Event.h"

namespace systole {

/// Returns a breakdown of the context window's contents.
ContextUse contextUseOf(const Projection &projection, const ContextLimits &limits, bool autoCompact);

/// Returns how full the context window is.
ContextMeasured measureContext(const Projection &projection, const ModelInfo &model);

} // namespace systole
