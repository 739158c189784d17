#include "core/serve/EngineSocket.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <sys/socket.h>
#include <sys/un.h>

namespace systole {

Result<FileDescriptor> connectToEngine(const QString &folder,
                                       const std::function<Result<void>(int)> &startEngine)
{
    // The lock keeps two clients from each starting an engine.
    const auto lock = lockFolder(folder, LockMode::Exclusive);
    if (!lock)
        return fail(lock);
    // A socket's path may have only 107 bytes, so this path leads through the folder's descriptor.
    const QByteArray path = "/proc/self/fd/" + QByteArray::number(lock->get()) + "/socket";
    sockaddr_un address{.sun_family = AF_UNIX};
    std::ranges::copy(path, std::begin(address.sun_path));
    const auto *generic = reinterpret_cast<const sockaddr *>(&address);

    FileDescriptor client(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (::connect(client.get(), generic, sizeof(address)) == 0)
        return client;
    if (!startEngine || (errno != ENOENT && errno != ECONNREFUSED))
        return systemFailure(folder);

    ::unlink(path.constData());
    const FileDescriptor listener(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (::fchmod(lock->get(), S_IRWXU) != 0 || ::bind(listener.get(), generic, sizeof(address)) != 0
        || ::listen(listener.get(), SOMAXCONN) != 0 || ::connect(client.get(), generic, sizeof(address)) != 0)
        return systemFailure(folder);
    const auto started = startEngine(listener.get());
    return started ? Result<FileDescriptor>(std::move(client)) : fail(started);
}

std::optional<pid_t> ownPeerOf(int socket)
{
    ucred peer{};
    socklen_t size = sizeof(peer);
    const bool isOwn =
        ::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
    return isOwn ? std::optional(peer.pid) : std::nullopt;
}

} // namespace systole
