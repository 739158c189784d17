#pragma once

#include "core/conversation/Message.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Returns a note that shows the model the start of a file, in about `tokens` tokens. `lead` gives the
/// reason, as in "You worked with". Returns std::nullopt if the file is not text or the budget is too small.
std::optional<Message> fileNote(const QString &lead, const QString &path, qint64 tokens,
                                const WorkspaceView &workspace);

} // namespace systole
