#pragma once

#include "core/sandbox/ServerProtocol.h"

namespace systole::server {

/// Replaces the root folder with one that holds only `mounts`, a few devices, and /proc. The process must
/// have a mount namespace of its own. Ends the process on failure.
void enterFileView(const std::vector<MountStep> &mounts);

} // namespace systole::server
