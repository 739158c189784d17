#pragma once

#include "core/platform/FileDescriptor.h"

namespace systole {

/// Passes file descriptors from a child process to its parent.
class DescriptorChannel
{
public:
    DescriptorChannel();

    /// Sends `descriptor` to the parent. This is safe to call between fork and exec. Returns false on
    /// failure.
    bool send(int descriptor) const;
    /// Closes the sending end for every process that holds it.
    void close() const;

    /// Waits for the next descriptor. Returns std::nullopt once the channel is closed and empty.
    std::optional<FileDescriptor> receive() const;
    /// Returns the descriptor to pass to poll().
    int receivingEnd() const { return m_receiver.get(); }

private:
    FileDescriptor m_receiver;
    FileDescriptor m_sender;
};

} // namespace systole
