#pragma once

#include "core/platform/FileDescriptor.h"

namespace systole {

/// Takes descriptors from a child to its parent.
class DescriptorChannel
{
public:
    DescriptorChannel();

    /// Safe between fork and exec.
    bool send(int descriptor) const;
    /// Ends the sending for every process.
    void close() const;

    /// Waits for the next. Nothing once the channel is closed and empty.
    std::optional<FileDescriptor> receive() const;
    /// For poll().
    int receivingEnd() const { return m_inbox.get(); }

private:
    FileDescriptor m_inbox;
    FileDescriptor m_sender;
};

} // namespace systole
