#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <linux/seccomp.h>

namespace systole {

/// Holds the seccomp descriptor on which a sandbox's connect() calls arrive, and the private /tmp
/// whose sockets its commands may reach.
struct ConnectListener {
    FileDescriptor calls;
    QString privateTmp;
};

/// Makes the connection that `call` asks for, on the caller's own socket, and answers the call. May block for
/// as long as the connect() would have. Only the sandbox's own Unix sockets can be reached: sockets in the
/// private /tmp, and abstract sockets in the private network namespace.
///
/// Checking the call and then letting the kernel continue it would be unsafe, because another thread could
/// change the arguments in between.
void connectOnBehalf(const ConnectListener &listener, const seccomp_notif &call);

} // namespace systole
