#pragma once

#include "core/sandbox/MessageSocket.h"
#include "core/sandbox/ServerProtocol.h"

namespace systole::server {

/// Carries out a RequestKind::Run, and returns when the program and all that it started have ended. The
/// caller must be the first process of a new PID namespace. `descriptors` are those after the first two.
void runCommand(const RunRequest &request, std::vector<FileDescriptor> descriptors,
                const MessageSocket &answers);

} // namespace systole::server
