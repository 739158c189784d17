#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Approval.h"

namespace systole {

/// A tool call together with the action that it would perform and the verdict of the permission checks.
struct CheckedCall {
    ToolCall call; ///< The call, whose input a hook may have changed.
    Invocation invocation;
    Action action;
    Verdict verdict;
    HookOutcome hooks;

    /// Returns the approval question for this call. Edits do not use this function: they get a review.
    ApprovalRequest::Subject question(const ToolEnvironment &environment) const;

    /// Returns the result of a denied call: what denied it, and what would work. `rules` would allow the
    /// call.
    ToolOutput denial(const Policy &policy, const QStringList &rules) const;
};

} // namespace systole
