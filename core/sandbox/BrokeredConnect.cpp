#include "core/sandbox/BrokeredConnect.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"

#include <QDir>

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The arguments of a connect() call, copied so that the calling process cannot change them afterwards.
struct Request {
    QString process; ///< The calling process's folder in /proc.
    FileDescriptor socket;
    QByteArray address;
};

constexpr qsizetype pathOffset = offsetof(sockaddr_un, sun_path);

std::expected<Request, int> requestIn(const seccomp_notif &call)
{
    Request request{u"/proc/%1"_s.arg(call.pid), FileDescriptor()};
    const QByteArray status = readRegularFile(request.process + u"/status"_s, 0).value_or(QByteArray());
    const int leader = status.mid(status.indexOf("\nTgid:") + 6).split('\n').first().toInt();
    const FileDescriptor process(::syscall(SYS_pidfd_open, leader, 0));
    request.socket = FileDescriptor(::syscall(SYS_pidfd_getfd, process.get(), int(call.data.args[0]), 0));
    if (!request.socket)
        return std::unexpected(errno);

    const socklen_t length = call.data.args[2];
    if (length > sizeof(sockaddr_storage))
        return std::unexpected(EINVAL);
    request.address.resize(length);
    const iovec ours{request.address.data(), length};
    const iovec theirs{std::bit_cast<void *>(static_cast<std::uintptr_t>(call.data.args[1])), length};
    if (::process_vm_readv(call.pid, &ours, 1, &theirs, 1, 0) != length)
        return std::unexpected(EFAULT);
    return request;
}

/// Connects `socket` to `address`. Returns the error number, or 0 on success.
int connectTo(const FileDescriptor &socket, const QByteArray &address)
{
    return ::connect(socket.get(), reinterpret_cast<const sockaddr *>(address.constData()), address.size())
            == 0
        ? 0
        : errno;
}

/// Connects to a Unix socket by its path. The path is looked up in the private /tmp as Systole sees that
/// folder, so the caller's own mounts and links cannot redirect the connection.
int connectToPath(const Request &request, const QString &privateTmp)
{
    const QString named = QFile::decodeName(request.address.sliced(pathOffset).constData());
    const QString path =
        QDir::cleanPath(QDir(QFile::symLinkTarget(request.process + u"/cwd"_s)).filePath(named));
    const QString tmp = isWithin(path, privateTmp) ? privateTmp : u"/tmp"_s;
    const QByteArray inTmp = '.' + QFile::encodeName(path.mid(tmp.size()));

    const FileDescriptor folder(::open(QFile::encodeName(privateTmp).constData(), O_PATH | O_CLOEXEC));
    const open_how how{.flags = O_PATH | O_CLOEXEC,
                       .resolve = RESOLVE_BENEATH | RESOLVE_NO_XDEV | RESOLVE_NO_MAGICLINKS};
    const FileDescriptor target(
        isWithin(path, tmp) ? ::syscall(SYS_openat2, folder.get(), inTmp.constData(), &how, sizeof(how))
                            : -1);
    if (!target)
        return QFileInfo::exists(request.process + u"/root"_s + path) ? EAFNOSUPPORT : ENOENT;
    return connectTo(request.socket,
                     request.address.first(pathOffset) + "/proc/self/fd/" + QByteArray::number(target.get()));
}

int perform(const Request &request, const ConnectListener &listener)
{
    int family = 0;
    socklen_t size = sizeof(family);
    if (::getsockopt(request.socket.get(), SOL_SOCKET, SO_DOMAIN, &family, &size) != 0)
        return errno;
    if (family == AF_INET || family == AF_INET6)
        return connectTo(request.socket, request.address);
    if (family != AF_UNIX || request.address.size() <= pathOffset)
        return EAFNOSUPPORT;
    if (request.address[pathOffset] != '\0') // A leading NUL marks an abstract address.
        return connectToPath(request, listener.privateTmp);
    // Abstract addresses belong to the socket's network, which is never the host's.
    return connectTo(request.socket, request.address);
}

} // namespace

void connectOnBehalf(const ConnectListener &listener, const seccomp_notif &call)
{
    const auto request = requestIn(call);
    // If the caller has died in the meantime, another process may have reused its process id.
    if (::ioctl(listener.calls.get(), SECCOMP_IOCTL_NOTIF_ID_VALID, &call.id) != 0)
        return;
    const seccomp_notif_resp answer{.id = call.id,
                                    .error = -(request ? perform(*request, listener) : request.error())};
    ::ioctl(listener.calls.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

} // namespace systole
