#pragma once

#include "core/sandbox/BrokeredConnect.h"

namespace systole {

/// Performs the connect() calls of a sandbox's commands, on a thread that sleeps between calls and ends with
/// the sandbox. This lets a command's processes talk over their own Unix sockets, as tsx and Python's
/// multiprocessing do, while the host's Unix sockets stay out of reach.
void startConnectBroker(ConnectListener listener);

} // namespace systole
