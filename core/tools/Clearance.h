#pragma once

#include "core/tools/Approval.h"
#include "core/tools/ToolEnvironment.h"

namespace systole {

/// What a call turns out to do, and the permission chain's verdict on that.
struct Clearance {
    Action action;
    Verdict verdict;
};

/// Resolves the call's path or parses its command, and judges it. Ask just before the call runs: an earlier
/// one may have changed where a path leads.
QFuture<Result<Clearance>> clear(const QString &tool, const Invocation &invocation,
                                 const ToolEnvironment &environment, QObject *owner);

/// Whether an edit matches would tell the model what a file holds, so one that may not be read unasked must
/// have been read, with approval, before it is edited.
Result<void> checkEditIsNoRead(const Clearance &clearance, const ToolEnvironment &environment);

/// The question to the user about a command or a read.
ApprovalRequest questionAbout(const QString &callId, const Invocation &invocation, const Clearance &clearance,
                              const ToolEnvironment &environment);

} // namespace systole
