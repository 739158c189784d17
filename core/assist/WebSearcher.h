#pragma once

#include "core/calls/Tool.h"
#include "core/context/SideRequest.h"
#include "core/loop/LoopState.h"

namespace systole {

/// Runs the provider's web search in a separate request, so that the conversation holds only the findings, in
/// a form that every provider accepts.
QFuture<ToolOutput> searchTheWeb(const WebSearch &search, const SideRequest::Parts &parts,
                                 const QueryConfig &config, const SideEffectContext &context);

} // namespace systole
