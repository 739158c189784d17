#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

/// The inputs from which chooseLayer() decides how to shrink the conversation.
struct ContextSituation {
    ContextLimits limits;
    bool cacheIsCold = false; ///< True if the prompt cache has expired, so a boundary costs nothing.
    /// True if the server rejected the request as too long, so that any saving is worthwhile.
    bool overflowed = false;
    bool hasFreedTokens = false; ///< True if some tokens have been freed since the overflow.
    /// True if the older steps may be replaced by a summary. False if summaries are off, or this was just
    /// tried.
    bool mayCollapse = true;
    /// Like `mayCollapse`, for replacing nearly the whole conversation.
    bool mayCompact = true;
};

/// Picks the next way to shrink the conversation, and returns the Boundary that describes it. The ways are
/// called layers. From the one that loses least, they are: snip and microcompact (drop obsolete steps and old
/// tool results), collapse, and compaction. Returns std::nullopt if no layer is needed or none would help.
///
/// A collapse or a compaction needs a summary. Unless the session memory supplied that, the caller must ask
/// the model for it.
std::optional<Boundary> chooseLayer(const Projection &projection, const ContextSituation &situation);

} // namespace systole
