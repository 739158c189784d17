#include "core/process/ConnectBroker.h"

#include <array>
#include <cstring>

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace systole {
namespace {

/// A message of one descriptor.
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

ConnectBroker::ConnectBroker(const QString &privateTmp)
    : m_privateTmp(privateTmp)
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return;
    m_inbox = FileDescriptor(ends[0]);
    m_outbox = FileDescriptor(ends[1]);
    m_thread = std::jthread([this] { serve(); });
}

ConnectBroker::~ConnectBroker()
{
    ::shutdown(m_outbox.get(), SHUT_WR);
}

bool ConnectBroker::take(int calls) const
{
    Envelope envelope;
    cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_len = CMSG_LEN(sizeof(calls));
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &calls, sizeof(calls));
    return ::sendmsg(m_outbox.get(), &envelope.message, MSG_NOSIGNAL) > 0;
}

void ConnectBroker::serve()
{
    for (bool goesOn = true; goesOn;) {
        std::vector<pollfd> watched;
        watched.reserve(m_listeners.size() + 1);
        for (const auto &listener : m_listeners)
            watched.push_back({listener->calls.get(), POLLIN});
        watched.push_back({m_inbox.get(), POLLIN});
        if (::poll(watched.data(), watched.size(), -1) < 0)
            continue;

        for (std::size_t index = 0; index < m_listeners.size(); ++index) {
            seccomp_notif call = {};
            if (watched[index].revents & POLLHUP) {
                m_listeners[index].reset();
            } else if (watched[index].revents
                       && ::ioctl(watched[index].fd, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
                // It may take minutes, for which neither the next call nor the session's end should wait.
                std::thread([listener = m_listeners[index], call] {
                    connectOnBehalf(*listener, call);
                }).detach();
            }
        }
        std::erase(m_listeners, nullptr);
        goesOn = !watched.back().revents || receiveListener();
    }
}

/// False once the outbox is shut.
bool ConnectBroker::receiveListener()
{
    Envelope envelope;
    if (TEMP_FAILURE_RETRY(::recvmsg(m_inbox.get(), &envelope.message, MSG_CMSG_CLOEXEC)) <= 0)
        return false;
    if (const cmsghdr *header = CMSG_FIRSTHDR(&envelope.message)) {
        int calls = -1;
        std::memcpy(&calls, CMSG_DATA(header), sizeof(calls));
        m_listeners.push_back(
            std::make_shared<const ConnectListener>(ConnectListener{FileDescriptor(calls), m_privateTmp}));
    }
    return true;
}

} // namespace systole
