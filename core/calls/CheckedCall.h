#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Approval.h"

namespace systole {

/// What a call turns out to do, and the permission chain's verdict on that.
struct CheckedCall {
    ToolCall call; ///< A hook may have changed its input.
    Invocation invocation;
    Action action;
    Verdict verdict;
    HookOutcome hooks;

    /// The question to the user about any call but an edit.
    ApprovalRequest::Subject question(const ToolEnvironment &environment) const;
};

} // namespace systole
