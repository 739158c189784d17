#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

// Layers 5 and 6. In both plans the user's messages stay word for word, unless they alone outgrow their share
// of the window: then the first stays, and the newest.

/// The longest prompt that still leaves room to work when all else is compacted, in estimated tokens.
qint64 longestPrompt(const Projection &projection, const ContextLimits &limits);

/// Session memory in place of all that it covers, but for a tail of the newest messages. Needs no model call.
/// Nothing if there is no memory, or too much would be left.
std::optional<Boundary> planFromMemory(const Projection &projection, const ContextLimits &limits,
                                       Boundary::Cause cause);

/// The boundary, still without its summary, that replaces everything but results that the model has not seen.
Boundary planForSummary(const Projection &projection, const ContextLimits &limits, Boundary::Cause cause);

} // namespace systole
