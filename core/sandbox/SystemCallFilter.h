#pragma once

#include "core/base/Result.h"

namespace systole {

/// A seccomp filter that closes the ways out of the sandbox that namespaces leave open. For example, a Unix
/// socket can be reached by its path even on a read-only mount.
class SystemCallFilter
{
public:
    enum class UnixSockets {
        Brokered, ///< Each connect() waits for a ConnectBroker.
        None
    };

    static Result<SystemCallFilter> make(UnixSockets sockets);

    /// Installs the filter. A child process calls this between fork and exec. Returns a negative number on
    /// failure. With brokered sockets, returns the descriptor on which the connect() calls arrive.
    int load() const;

private:
    QByteArray m_program;
    UnixSockets m_sockets = UnixSockets::None;
};

} // namespace systole
