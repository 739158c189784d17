#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <memory>

namespace systole {

/// A network of the sandbox that has only a loopback interface. Systole can open sockets in it from outside.
/// All functions block, and are safe on any thread.
class NetworkNamespace
{
public:
    /// `user` is the user namespace that owns `network`.
    NetworkNamespace(FileDescriptor user, FileDescriptor network);

    /// Creates another network in the same user namespace.
    Result<std::shared_ptr<const NetworkNamespace>> createSibling() const;

    const FileDescriptor &userNamespace() const { return m_user; }
    const FileDescriptor &descriptor() const { return m_network; }

    /// Returns a socket that listens on this network's 127.0.0.1. With `port` 0, the system picks the port.
    Result<FileDescriptor> listen(quint16 port) const;
    /// Returns a socket that is connected to `port` on this network's loopback, over IPv4 or else IPv6.
    Result<FileDescriptor> connectTo(quint16 port) const;

private:
    FileDescriptor openSocket(int family) const;

    FileDescriptor m_user;
    FileDescriptor m_network;
};

using NetworkPtr = std::shared_ptr<const NetworkNamespace>;

} // namespace systole
