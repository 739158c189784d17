#pragma once

#include "core/calls/Tool.h"
#include "core/context/SideRequest.h"
#include "core/loop/LoopState.h"

namespace systole {

/// Has the provider search in a request of its own, so that the conversation holds only what was found, in a
/// form that every provider takes.
QFuture<ToolOutput> searchTheWeb(const WebSearch &search, const SideRequest::Parts &parts,
                                 const QueryConfig &config, const SideEffectContext &context);

} // namespace systole
