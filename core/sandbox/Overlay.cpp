#include "core/sandbox/Overlay.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/platform/RealPath.h"
#include "core/platform/SystemFailure.h"
#include "core/sandbox/SandboxServer.h"

#include <QFile>

#include <fcntl.h>
#include <sys/stat.h>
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

} // namespace

Result<OverlayPtr> Overlay::mount(const Layers &layers, const SandboxServer &server)
{
    if (const auto made = makeLayers(layers); !made)
        return fail(made);
    server::OverlayRequest request{QFile::encodeName(layers.root).toStdString(),
                                   QFile::encodeName(layers.folder).toStdString(), layers.isTrial};
    // Overlays can be nested only two deep, and a container uses one level. So the parent's layers are
    // reused.
    const QStringList between = layers.parent ? layers.parent->layerFolders() : QStringList();
    for (const QString &layer : between)
        request.between.push_back(QFile::encodeName(layer).toStdString());
    const auto answers = server.request(server::RequestKind::MountOverlay, request.encode());
    if (!answers)
        return fail(answers);
    auto [error, descriptors] = answers->receive().value_or(MessageSocket::Message{EIO});
    if (descriptors.size() != 3) {
        const QString remedy = error == EINVAL
            ? tr("No other file system may be mounted inside the project, and XDG_DATA_HOME must be on a "
                 "local one, such as ext4.")
            : tr("It takes Linux 5.11 or later, with overlayfs allowed in user namespaces.");
        return mountFailure(u"%1 (overlayfs: %2)"_s.arg(remedy, qt_error_string(error)));
    }
    return std::make_shared<const MountNamespace>(MountNamespace::Parts{
        layers.root, QStringList{layers.upper()} + between,
        FileDescriptor(::fcntl(server.network()->userNamespace().get(), F_DUPFD_CLOEXEC, 0)),
        std::move(descriptors[0]), std::move(descriptors[1]), std::move(descriptors[2])});
}

} // namespace systole
