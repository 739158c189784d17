#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

// Layers 5 and 6 compact the conversation. Both plans keep the user's messages verbatim. If those messages
// alone exceed their share of the context window, only the first and the newest ones are kept.

/// Returns the size, in estimated tokens, of the longest prompt that leaves room to work after a compaction.
qint64 longestPrompt(const Projection &projection, const ContextLimits &limits);

/// Plans a compaction that replaces the messages covered by the session memory with that memory, except for a
/// tail of recent messages. This needs no model call. Returns std::nullopt if there is no memory, or if too
/// many tokens would remain.
std::optional<Boundary> planFromMemory(const Projection &projection, const ContextLimits &limits,
                                       Boundary::Cause cause);

/// Plans a compaction that replaces everything except the prompts and results that the model has not answered
/// yet. The caller adds the summary.
Boundary planForSummary(const Projection &projection, const ContextLimits &limits, Boundary::Cause cause);

} // namespace systole
