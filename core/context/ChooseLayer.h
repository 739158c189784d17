#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

/// The inputs from which chooseLayer() decides how to shrink the conversation.
struct ContextSituation {
    ContextLimits limits;
    bool cacheIsCold = false;
    /// True if the server rejected the request as too long, so that any saving is worthwhile.
    bool overflowed = false;
    bool trimmed = false; ///< True if some tokens have been freed since the overflow.
    bool mayCollapse = true;
    bool mayCompact = true;
};

/// Returns the next boundary to add, trying the cheapest layer first, or std::nullopt if the request can be
/// sent as it is. The caller must still obtain the summary for a collapse or compaction that has none.
std::optional<Boundary> chooseLayer(const Projection &projection, const ContextSituation &situation);

} // namespace systole
