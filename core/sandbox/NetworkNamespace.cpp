#include "core/sandbox/NetworkNamespace.h"

#include "core/platform/SystemFailure.h"
#include "core/sandbox/MessageSocket.h"

#include <functional>

#include <array>
#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the descriptor that `open` returns in a child process. A process with threads cannot change its
/// user namespace.
FileDescriptor openInChild(const FileDescriptor &userNamespace, const std::function<int()> &open)
{
    const auto [ours, theirs] = MessageSocket::createPair();
    const pid_t child = ::fork();
    if (child == 0)
        ::_exit(::setns(userNamespace.get(), CLONE_NEWUSER) == 0 && theirs.send(0, std::array{open()}) ? 0
                                                                                                       : 1);
    if (child > 0)
        TEMP_FAILURE_RETRY(::waitpid(child, nullptr, 0));
    theirs.shutDown();
    auto message = ours.receive();
    return message && !message->descriptors.empty() ? std::move(message->descriptors[0]) : FileDescriptor();
}

sockaddr_in loopbackAddress(quint16 port)
{
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

} // namespace

NetworkNamespace::NetworkNamespace(FileDescriptor user, FileDescriptor network)
    : m_user(std::move(user))
    , m_network(std::move(network))
{
}

Result<NetworkPtr> NetworkNamespace::createSibling() const
{
    const auto create = [] {
        return ::unshare(CLONE_NEWNET) == 0 ? ::open("/proc/self/ns/net", O_RDONLY) : -1;
    };
    auto sibling = std::make_shared<const NetworkNamespace>(
        FileDescriptor(::fcntl(m_user.get(), F_DUPFD_CLOEXEC, 0)), openInChild(m_user, create));

    ifreq loopback = {};
    qstrcpy(static_cast<char *>(loopback.ifr_name), "lo");
    loopback.ifr_flags = IFF_UP;
    if (::ioctl(sibling->openSocket(AF_INET).get(), SIOCSIFFLAGS, &loopback) != 0)
        return systemFailure(u"The command's network could not be set up"_s);
    return sibling;
}

Result<FileDescriptor> NetworkNamespace::listen(quint16 port) const
{
    FileDescriptor socket = openSocket(AF_INET);
    const sockaddr_in address = loopbackAddress(port);
    if (::bind(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof(address)) != 0
        || ::listen(socket.get(), SOMAXCONN) != 0)
        return systemFailure(u"Port %1 in the sandbox"_s.arg(port));
    return socket;
}

Result<FileDescriptor> NetworkNamespace::connectTo(quint16 port) const
{
    const auto tryFamily = [this](int family, const auto &address) {
        FileDescriptor socket = openSocket(family);
        const timeval limit{.tv_sec = 2}; // A server whose queue is full would block the call for minutes.
        ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof(limit));
        return ::connect(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof(address)) == 0
            ? std::move(socket)
            : FileDescriptor();
    };
    FileDescriptor socket = tryFamily(AF_INET, loopbackAddress(port));
    if (!socket)
        socket = tryFamily(
            AF_INET6,
            sockaddr_in6{.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback});
    if (!socket)
        return fail(ErrorKind::Unavailable, u"Nothing listens on port %1 in the sandbox."_s.arg(port));
    return socket;
}

FileDescriptor NetworkNamespace::openSocket(int family) const
{
    return openInChild(m_user, [this, family] {
        return ::setns(m_network.get(), CLONE_NEWNET) == 0 ? ::socket(family, SOCK_STREAM, 0) : -1;
    });
}

} // namespace systole
