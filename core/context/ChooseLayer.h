#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

struct ContextSituation {
    ContextLimits limits;
    bool cacheIsCold = false;
    bool overflowed =
        false; ///< The server has said that the request is too long, so any gain is worth having.
    bool trimmed = false; ///< Something has been freed since.
    bool mayCollapse = true;
    bool mayCompact = true;
};

/// The next boundary to make, the cheapest first, or nothing if the request may go as it is. One that is a
/// collapse or a compaction still lacks its summary.
std::optional<Boundary> chooseLayer(const Projection &projection, const ContextSituation &situation);

} // namespace systole
