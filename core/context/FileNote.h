#pragma once

#include "core/conversation/Message.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Gives the model the start of a file, in about `tokens`. `lead` says why, as in "You worked with". Nothing
/// if it is no text, or the room is too little.
std::optional<Message> fileNote(const QString &lead, const QString &path, qint64 tokens,
                                const WorkspaceView &workspace);

} // namespace systole
