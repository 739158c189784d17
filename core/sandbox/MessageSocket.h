#pragma once

#include "core/platform/FileDescriptor.h"

#include <optional>
#include <span>
#include <vector>

namespace systole {

/// One end of a connection between two processes. Each message holds a number and a few file descriptors.
/// The sandbox's server uses this class too, so it must not depend on Qt.
class MessageSocket
{
public:
    struct Message {
        int number = 0;
        std::vector<FileDescriptor> descriptors;
    };

    explicit MessageSocket(FileDescriptor socket = FileDescriptor())
        : m_socket(std::move(socket))
    {
    }

    static std::pair<MessageSocket, MessageSocket> createPair();

    /// Returns false on failure. This is safe to call between fork and exec.
    bool send(int number, std::span<const int> descriptors = {}) const;
    /// Waits for the next message. Returns std::nullopt once the other end is closed.
    std::optional<Message> receive() const;
    /// Returns true if receive() would not block, or becomes so within `timeoutMs`.
    bool waitForReadyRead(int timeoutMs) const;
    /// Closes the connection, even if a forked process holds a copy of this end.
    void shutDown() const;

    int descriptor() const { return m_socket.get(); }

private:
    FileDescriptor m_socket;
};

} // namespace systole
