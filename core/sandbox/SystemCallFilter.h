#pragma once

#include "core/base/Result.h"

namespace systole {

/// A seccomp program for sandboxed commands. It closes the ways out that no namespace closes: a Unix socket
/// is reached by its path even on a read-only mount.
class SystemCallFilter
{
public:
    enum class UnixSockets {
        Brokered, ///< Each connect() waits for a ConnectBroker.
        None
    };

    static Result<SystemCallFilter> make(UnixSockets sockets);

    /// For a child between fork and exec. Negative if it fails; else, if brokered, the descriptor that the
    /// calls arrive on.
    int load() const;

private:
    QByteArray m_program;
    UnixSockets m_sockets = UnixSockets::None;
};

} // namespace systole
