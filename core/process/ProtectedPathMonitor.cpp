#include "core/process/ProtectedPathMonitor.h"

#include "core/base/Paths.h"
#include "core/git/GitSetup.h"
#include "core/git/TrackedFiles.h"
#include "core/permissions/Policy.h"
#include "core/platform/FileSignature.h"

#include <QFileInfo>

#include <cstdio>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns a string that changes when `path` appears or resolves to another file. Empty if the path does not
/// exist.
QString targetOf(const QString &path)
{
    if (FileSignature::at(path) == FileSignature())
        return {};
    const QFileInfo info(path);
    return info.isSymLink() ? info.symLinkTarget() + u'\n' + info.canonicalFilePath()
                            : info.canonicalFilePath();
}

} // namespace

ProtectedPathMonitor ProtectedPathMonitor::snapshot(const QStringList &folders)
{
    ProtectedPathMonitor monitor;
    for (const QString &folder : folders) {
        // If a folder holds HEAD, objects and refs, git treats the folder itself as a repository.
        for (const QString &name : Policy::agentConfigurationNames() + QStringList{u"HEAD"_s})
            monitor.m_paths.append(folder + u'/' + name);
        monitor.m_paths += GitSetup::of(folder).executedPaths;
    }
    monitor.m_paths.removeIf([&folders](const QString &path) { return !isWithinAny(path, folders); });
    monitor.refresh();
    return monitor;
}

void ProtectedPathMonitor::refresh()
{
    m_targets.clear();
    for (const QString &path : std::as_const(m_paths)) {
        if (const QString target = targetOf(path); target.isEmpty() || QFileInfo(path).isSymLink())
            m_targets.insert(path, target);
    }
}

void ProtectedPathMonitor::allow(const QString &path)
{
    m_targets.removeIf(
        [&path](QHash<QString, QString>::iterator entry) { return isWithin(path, entry.key()); });
}

QStringList ProtectedPathMonitor::newPaths() const
{
    QStringList paths;
    for (const auto &[path, before] : m_targets.asKeyValueRange()) {
        const QString now = targetOf(path);
        // A sandboxed command cannot write git's index, so a file that git has checked out came from the
        // user, as by a pull.
        if (!now.isEmpty() && now != before && (QFileInfo(path).isSymLink() || !isAsCheckedOut(path)))
            paths.append(path);
    }
    return paths;
}

QString ProtectedPathMonitor::quarantine(const QString &path)
{
    // The command may have made the project's folder read-only to prevent this rename.
    const QString folder = QFileInfo(path).path();
    QFile::setPermissions(folder, QFile::permissions(folder) | QFile::WriteOwner);
    for (int number = 1;; ++number) {
        const QString newName = path + u".from-sandbox"_s + (number > 1 ? u"-%1"_s.arg(number) : QString());
        if (::renameat2(AT_FDCWD, QFile::encodeName(path).constData(), AT_FDCWD,
                        QFile::encodeName(newName).constData(), RENAME_NOREPLACE)
            == 0)
            return tr("%1 appeared while a sandboxed command ran. Other programs would obey it, so it was "
                      "renamed to %2. Rename it back if you want it.")
                .arg(path, newName);
        if (errno != EEXIST)
            return tr("A sandboxed command made %1, which other programs obey, and it could not be renamed. "
                      "Check it.")
                .arg(path);
    }
}

} // namespace systole
