#include "core/sandbox/DescriptorChannel.h"

#include <array>
#include <cstring>

#include <sys/socket.h>

namespace systole {
namespace {

/// A socket message with room for one file descriptor.
struct Envelope {
    char filler = 0;
    iovec payload{&filler, sizeof(filler)};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{.msg_iov = &payload,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};
};

} // namespace

DescriptorChannel::DescriptorChannel()
{
    if (std::array<int, 2> ends{};
        ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0) {
        m_receiver = FileDescriptor(ends[0]);
        m_sender = FileDescriptor(ends[1]);
    }
}

bool DescriptorChannel::send(int descriptor) const
{
    Envelope envelope;
    cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_len = CMSG_LEN(sizeof(descriptor));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof(descriptor));
    return ::sendmsg(m_sender.get(), &envelope.message, MSG_NOSIGNAL) > 0;
}

void DescriptorChannel::close() const
{
    ::shutdown(m_sender.get(), SHUT_WR);
}

std::optional<FileDescriptor> DescriptorChannel::receive() const
{
    Envelope envelope;
    if (TEMP_FAILURE_RETRY(::recvmsg(m_receiver.get(), &envelope.message, MSG_CMSG_CLOEXEC)) <= 0)
        return std::nullopt;
    int descriptor = -1;
    if (const cmsghdr *header = CMSG_FIRSTHDR(&envelope.message))
        std::memcpy(&descriptor, CMSG_DATA(header), sizeof(descriptor));
    return FileDescriptor(descriptor);
}

} // namespace systole
