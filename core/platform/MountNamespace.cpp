#include "core/platform/MountNamespace.h"

#include "core/platform/Files.h"

#include <QFile>

#include <csignal>

#include <QDeadlineTimer>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace systole {

namespace {

/// Makes `path` read-only for the calling process and its children, if `path` exists.
bool makeReadOnly(const char *path)
{
    mount_attr readOnly{.attr_set = MOUNT_ATTR_RDONLY};
    return ::access(path, F_OK) != 0
        || (::unshare(CLONE_NEWNS) == 0 && ::mount(path, path, nullptr, MS_BIND, nullptr) == 0
            && ::mount_setattr(AT_FDCWD, path, 0, &readOnly, sizeof(readOnly)) == 0);
}

/// Returns a descriptor for each process that finds the file system `device` at `root`.
std::vector<FileDescriptor> processesWith(const QByteArray &root, dev_t device)
{
    std::vector<FileDescriptor> processes;
    for (const QString &name : namesInFolder(QStringLiteral("/proc"))) {
        const QByteArray asSeenThere = "/proc/" + name.toLatin1() + "/root" + root;
        if (struct stat status = {};
            name.toInt() > 0 && ::stat(asSeenThere.constData(), &status) == 0 && status.st_dev == device)
            processes.emplace_back(int(::syscall(SYS_pidfd_open, name.toInt(), 0)));
    }
    return processes;
}

void signalEach(const std::vector<FileDescriptor> &processes, int number)
{
    for (const FileDescriptor &process : processes)
        ::syscall(SYS_pidfd_send_signal, process.get(), number, nullptr, 0);
}

} // namespace

MountNamespace::MountNamespace(Parts parts)
    : m_parts(std::move(parts))
    , m_root(QFile::encodeName(m_parts.root))
    , m_gitFolder(m_root + "/.git")
{
    struct stat status = {};
    ::fstat(m_parts.top.get(), &status);
    m_device = status.st_dev;
    m_files = FileTree(m_parts.root, std::move(m_parts.top));
}

void MountNamespace::refresh() const
{
    // This is a remount, which the owner of the user namespace may request from outside the namespace.
    ::fsconfig(m_parts.configuration.get(), FSCONFIG_CMD_RECONFIGURE, nullptr, nullptr, 0);
}

bool MountNamespace::enter(const char *folder, bool hasReadOnlyGitFolder) const
{
    // If the user has moved or deleted the project's folder, the mount has gone with the folder, and any
    // files at that path are real files. The device number reveals this.
    struct stat status = {};
    return ::setns(m_parts.userNamespace.get(), CLONE_NEWUSER) == 0
        && ::setns(m_parts.mountNamespace.get(), CLONE_NEWNS) == 0 && ::stat(m_root.constData(), &status) == 0
        && status.st_dev == m_device && (!hasReadOnlyGitFolder || makeReadOnly(m_gitFolder.constData()))
        && ::chdir(folder) == 0;
}

bool MountNamespace::endProcesses() const
{
    const std::vector<FileDescriptor> processes = processesWith(m_root, m_device);
    if (processes.empty())
        return false;
    // An interactive shell ignores SIGTERM, and many daemons ignore SIGHUP.
    signalEach(processes, SIGHUP);
    signalEach(processes, SIGTERM);
    const QDeadlineTimer deadline(std::chrono::seconds(1));
    for (const FileDescriptor &process : processes) {
        if (pollfd exit{process.get(), POLLIN}; process)
            ::poll(&exit, 1, int(deadline.remainingTime()));
    }
    signalEach(processesWith(m_root, m_device), SIGKILL);
    return true;
}

} // namespace systole
