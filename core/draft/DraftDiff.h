#pragma once

#include "core/calls/Tool.h"
#include "core/checkpoints/Checkpoints.h"
#include "core/draft/DraftWorkspace.h"

namespace systole {

/// Returns the draft's changes as a patch for the model to read. Files that are not text, or that the model
/// may not read unasked, are only named.
QFuture<ToolOutput> diffOfDraft(DraftWorkspace &workspace, Checkpoints &checkpoints,
                                const SideEffectContext &context);

} // namespace systole
