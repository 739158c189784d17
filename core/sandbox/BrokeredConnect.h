#pragma once

#include "core/platform/FileDescriptor.h"

#include <linux/seccomp.h>

namespace systole {

/// Where one sandboxed command's connect() calls arrive, and what they may reach.
struct ConnectListener {
    FileDescriptor calls;
    QString privateTmp;
};

/// Makes the connection that `call` asks for, on the caller's own socket, and answers the call. It may block
/// for as long as the connect() would have. A Unix socket is reached only if it is the sandbox's own: in the
/// private /tmp, or abstract in the private network.
///
/// To check the call and let it go on would not do, since another thread could change it in between.
void connectOnBehalf(const ConnectListener &listener, const seccomp_notif &call);

} // namespace systole
