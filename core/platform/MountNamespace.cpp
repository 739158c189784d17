#include "core/platform/MountNamespace.h"

#include <QFile>

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>

namespace systole {

MountNamespace::MountNamespace(Parts parts)
    : m_parts(std::move(parts))
    , m_root(QFile::encodeName(m_parts.root))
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

bool MountNamespace::enter(const char *folder) const
{
    // If the user has moved or deleted the project's folder, the mount has gone with the folder, and any
    // files at that path are real files. The device number reveals this.
    struct stat status = {};
    return ::setns(m_parts.userNamespace.get(), CLONE_NEWUSER) == 0
        && ::setns(m_parts.mountNamespace.get(), CLONE_NEWNS) == 0 && ::stat(m_root.constData(), &status) == 0
        && status.st_dev == m_device && ::chdir(folder) == 0;
}

} // namespace systole
