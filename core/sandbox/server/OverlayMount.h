#pragma once

#include "core/sandbox/MessageSocket.h"
#include "core/sandbox/ServerProtocol.h"

namespace systole::server {

/// Mounts an overlay in a new mount namespace, and sends the outcome to `answers`.
void mountOverlay(const OverlayRequest &request, const MessageSocket &answers);

} // namespace systole::server
