#pragma once

#include "core/base/Result.h"

namespace systole {

/// A seccomp filter that closes the ways out of the sandbox that namespaces leave open. For example, a Unix
/// socket can be reached by its path even on a read-only mount.
struct SystemCallFilter {
    enum class UnixSockets {
        Brokered, ///< Each connect() waits for startConnectBroker().
        None
    };

    QByteArray program;
    int flags = 0; ///< The flags for seccomp().

    static Result<SystemCallFilter> make(UnixSockets sockets);
};

} // namespace systole
