#pragma once

#include "core/conversation/Message.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Returns a reminder of the build files in the project's root and in the folders directly below, of the test
/// command that goes with each, and of whether its program is installed. Returns std::nullopt if there is no
/// such file. It runs nothing, and blocks.
std::optional<Message> toolchainReminder(const WorkspaceView &workspace);

} // namespace systole
