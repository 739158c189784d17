#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <functional>

#include <sys/types.h>

namespace systole {

// The engine listens on a Unix socket in a folder that only the user can enter. A sandboxed command sees
// neither that folder nor any Unix socket of the host. These functions block.

/// Connects to the engine in `folder`. If none runs, this calls `startEngine` with a new listening socket,
/// provided that it is set.
Result<FileDescriptor> connectToEngine(const QString &folder,
                                       const std::function<Result<void>(int listener)> &startEngine);

/// Returns the process at the other end of a Unix socket, unless that process belongs to another user.
std::optional<pid_t> ownPeerOf(int socket);

} // namespace systole
