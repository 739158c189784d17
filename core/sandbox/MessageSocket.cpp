#include "core/sandbox/MessageSocket.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <poll.h>
#include <sys/socket.h>

namespace systole {
namespace {

constexpr std::size_t maxDescriptors = 8;

/// The buffers for one call of sendmsg() or recvmsg().
struct MessageBuffers {
    int number = 0;
    iovec payload{&number, sizeof(number)};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int) * maxDescriptors)> control{};
    msghdr header{.msg_iov = &payload,
                  .msg_iovlen = 1,
                  .msg_control = control.data(),
                  .msg_controllen = control.size()};
};

} // namespace

std::pair<MessageSocket, MessageSocket> MessageSocket::createPair()
{
    std::array ends{-1, -1};
    ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
    return {MessageSocket(FileDescriptor(ends[0])), MessageSocket(FileDescriptor(ends[1]))};
}

bool MessageSocket::send(int number, std::span<const int> descriptors) const
{
    if (descriptors.size() > maxDescriptors)
        return false;
    MessageBuffers buffers{number};
    if (!descriptors.empty()) {
        cmsghdr *rights = CMSG_FIRSTHDR(&buffers.header);
        rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
    }
    buffers.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
    return TEMP_FAILURE_RETRY(::sendmsg(m_socket.get(), &buffers.header, MSG_NOSIGNAL)) > 0;
}

std::optional<MessageSocket::Message> MessageSocket::receive() const
{
    MessageBuffers buffers;
    const auto read = [&] {
        return TEMP_FAILURE_RETRY(::recvmsg(m_socket.get(), &buffers.header, MSG_CMSG_CLOEXEC));
    };
    // If the other end has left a message unread, that is reported once, ahead of the messages that it sent.
    ssize_t size = read();
    if (size < 0 && errno == ECONNRESET)
        size = read();
    if (size <= 0)
        return std::nullopt;

    Message message{buffers.number};
    if (const cmsghdr *rights = CMSG_FIRSTHDR(&buffers.header)) {
        std::vector<int> descriptors((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        std::memcpy(descriptors.data(), CMSG_DATA(rights), descriptors.size() * sizeof(int));
        for (const int descriptor : descriptors)
            message.descriptors.emplace_back(descriptor);
    }
    return message;
}

bool MessageSocket::waitForReadyRead(int timeoutMs) const
{
    pollfd socket{m_socket.get(), POLLIN};
    return TEMP_FAILURE_RETRY(::poll(&socket, 1, timeoutMs)) > 0;
}

void MessageSocket::shutDown() const
{
    ::shutdown(m_socket.get(), SHUT_WR);
}

} // namespace systole
