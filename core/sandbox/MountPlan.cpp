#include "core/sandbox/MountPlan.h"

#include <QFileInfo>

#include <unistd.h>

namespace systole {
namespace {

using enum Mount::Access;

QString parentOf(const QString &path)
{
    return path.left(std::max<qsizetype>(1, path.lastIndexOf(u'/')));
}

/// Returns the nearest mount above `path`.
Mount mountAbove(QString path, const QMap<QString, Mount> &mounts)
{
    while (path.size() > 1) {
        path = parentOf(path);
        if (mounts.contains(path))
            return mounts[path];
    }
    return {Hidden, path};
}

} // namespace

void MountPlan::grant(const Mount &mount)
{
    if (QFileInfo::exists(m_files.nameOfTarget(mount.source.isEmpty() ? mount.path : mount.source)))
        m_requests.insert(mount.path, {mount, true});
}

void MountPlan::show(const QString &path)
{
    // The overlay is not asked, since a command may have pointed a symlink in it somewhere else.
    const QString real = FileTree().resolve(path).value_or(path);
    if (!m_requests.contains(real))
        grant({ReadOnly, real});
    if (real != path && !m_requests.contains(path))
        grant({ReadOnly, path, real, true});
}

void MountPlan::restrict(Mount::Access access, const QString &path, Folders folders)
{
    if (::access(QFile::encodeName(m_files.nameOfTarget(path)).constData(), F_OK) != 0) {
        // A command may have made a parent folder inaccessible. Hide that folder, or the path would be
        // exposed as soon as the next command restored the permissions.
        if (errno == EACCES)
            restrict(Hidden, parentOf(path));
        return;
    }
    const QString real = m_files.resolve(path).value_or(path);
    const auto known = m_requests.constFind(real);
    if (known == m_requests.cend() || known->mount.access < access)
        m_requests.insert(real, {{access, real}, known != m_requests.cend() && known->isGrant, folders});
}

QList<Mount> MountPlan::mounts() const
{
    // The map is sorted by path, which puts each folder before its contents.
    QMap<QString, Mount> mounts;
    for (const auto &[mount, isGrant, folders] : m_requests) {
        const Mount above = mountAbove(mount.path, mounts);
        const bool isOutOfSight = above.access == Hidden || !above.source.isEmpty();
        const bool changesNothing = !isOutOfSight && above.access == mount.access && mount.source.isEmpty();
        // Where the host's folder is shown, it has the symlink already.
        const bool isNeedlessLink = mount.isLink && above.access != Hidden;
        if ((isGrant ? changesNothing && mount.access == ReadOnly : isOutOfSight || changesNothing)
            || isNeedlessLink || above.isLink)
            continue;
        for (QString folder = parentOf(mount.path);
             folders == Folders::Stay && above.access == Writable && folder != above.path;
             folder = parentOf(folder))
            mounts.insert(folder, {Writable, folder});
        mounts.insert(mount.path, mount);
    }
    return mounts.values();
}

} // namespace systole
