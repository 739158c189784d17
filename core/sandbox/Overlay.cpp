#include "core/sandbox/Overlay.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/sandbox/DescriptorChannel.h"

#include <QFile>

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

std::unexpected<Error> mountFailure(const QString &text)
{
    return fail(ErrorKind::Unavailable, text);
}

Result<void> makeLayers(const Overlay::Layers &layers)
{
    if (isWithin(realPath(layers.folder), layers.root))
        return mountFailure(
            Overlay::tr("Systole's data lies inside this project. Open a smaller folder, or set "
                        "XDG_DATA_HOME to one outside it."));
    struct stat project = {};
    if (::stat(QFile::encodeName(layers.root).constData(), &project) != 0)
        return systemFailure(layers.root);
    if (project.st_uid != ::geteuid() || project.st_gid != ::getegid())
        return mountFailure(
            Overlay::tr("%1 belongs to another user or group, whose files a draft cannot copy. "
                        "Work in a copy of your own, or use chown or chgrp.")
                .arg(layers.root));

    for (const QString &folder : {layers.upper(), QString(layers.folder + u"/work"_s)}) {
        if (auto made = makePrivateFolder(folder); !made)
            return made;
    }
    ::chmod(QFile::encodeName(layers.upper()).constData(), project.st_mode | S_IRWXU);
    // Without extended attributes the mount succeeds, but replacing a folder fails later.
    if (::setxattr(QFile::encodeName(layers.folder).constData(), "user.systole", "", 0, 0) != 0)
        return mountFailure(
            Overlay::tr("%1 cannot hold extended attributes. Set XDG_DATA_HOME to a folder on "
                        "ext4, XFS or Btrfs.")
                .arg(layers.folder));
    return {};
}

/// Mounts in a child process, because a process with threads cannot change its user namespace. Returns the
/// error number, or 0 on success.
int mountInChild(const Overlay::Layers &layers, int userNamespace, const DescriptorChannel &channel)
{
    const QByteArray root = QFile::encodeName(layers.root);
    const QByteArray folder = QFile::encodeName(layers.folder);
    // The options contain no real paths, because a comma or a colon would cut a path short.
    const FileDescriptor lower(::open(root.constData(), O_PATH | O_CLOEXEC));
    const QByteArray options =
        "userxattr,index=off,xino=off,upperdir=files,workdir=work,lowerdir=/proc/self/fd/"
        + QByteArray::number(lower.get()) + (layers.isTrial ? ",volatile" : "");

    const pid_t child = ::fork();
    if (child == 0) {
        const bool mounted = ::setns(userNamespace, CLONE_NEWUSER) == 0 && ::unshare(CLONE_NEWNS) == 0
            && ::dup2(::open(root.constData(), O_PATH), lower.get()) >= 0 && ::chdir(folder.constData()) == 0
            && ::mount("draft", root.constData(), "overlay", 0, options.constData()) == 0
            && channel.send(::open("/proc/self/ns/mnt", O_RDONLY))
            && channel.send(::fspick(AT_FDCWD, root.constData(), 0))
            && channel.send(::open(root.constData(), O_PATH));
        ::_exit(mounted ? 0 : errno);
    }
    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(::waitpid(child, &status, 0)) < 0)
        return errno;
    return WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
}

} // namespace

Result<OverlayPtr> Overlay::mount(const Layers &layers, const FileDescriptor &userNamespace)
{
    if (const auto made = makeLayers(layers); !made)
        return fail(made);
    const DescriptorChannel channel;
    const int error = mountInChild(layers, userNamespace.get(), channel);
    channel.close();
    const auto next = [&channel] { return channel.receive().value_or(FileDescriptor()); };

    auto overlay = std::make_shared<Overlay>();
    overlay->m_userNamespace = FileDescriptor(::fcntl(userNamespace.get(), F_DUPFD_CLOEXEC, 0));
    overlay->m_mountNamespace = next();
    overlay->m_configuration = next();
    FileDescriptor top = next();
    struct stat status = {};
    if (::fstat(top.get(), &status) != 0) {
        const QString remedy = error == EINVAL
            ? tr("No other file system may be mounted inside the project, and XDG_DATA_HOME must be on a "
                 "local one, such as ext4.")
            : tr("It takes Linux 5.11 or later, with overlayfs allowed in user namespaces.");
        return mountFailure(u"%1 (overlayfs: %2)"_s.arg(remedy, qt_error_string(error)));
    }
    overlay->m_root = QFile::encodeName(layers.root);
    overlay->m_device = status.st_dev;
    overlay->m_files = FileTree(layers.root, std::move(top));
    return overlay;
}

void Overlay::refresh() const
{
    // This is a remount, which the owner of the user namespace may request from outside the namespace.
    ::fsconfig(m_configuration.get(), FSCONFIG_CMD_RECONFIGURE, nullptr, nullptr, 0);
}

bool Overlay::enter(const char *folder) const
{
    // If the user has moved or deleted the project's folder, the mount has gone with the folder, and any
    // files at that path are real files. The device number reveals this.
    struct stat status = {};
    return ::setns(m_userNamespace.get(), CLONE_NEWUSER) == 0
        && ::setns(m_mountNamespace.get(), CLONE_NEWNS) == 0 && ::stat(m_root.constData(), &status) == 0
        && status.st_dev == m_device && ::chdir(folder) == 0;
}

} // namespace systole
