#include "core/permissions/Tripwire.h"

#include "core/base/Paths.h"
#include "core/git/GitSetup.h"

#include <QFileInfo>

#include <cstdio>

#include "core/git/TrackedFiles.h"
#include "core/permissions/Policy.h"
#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Empty if nothing is there.
QString identityOf(const QString &path)
{
    const QFileInfo info(path);
    return info.isSymLink() ? info.symLinkTarget() + u'\n' + info.canonicalFilePath()
                            : info.canonicalFilePath();
}

} // namespace

Tripwire Tripwire::armedIn(const QStringList &folders)
{
    Tripwire tripwire;
    for (const QString &folder : folders) {
        // With a HEAD beside objects and refs, git takes the folder itself for a repository.
        for (const QString &name : Policy::agentConfigurationNames() + QStringList{u"HEAD"_s})
            tripwire.m_paths.append(folder + u'/' + name);
        tripwire.m_paths += GitSetup::of(folder).executedPaths;
    }
    tripwire.m_paths.removeIf([&folders](const QString &path) { return !isWithinAny(path, folders); });
    tripwire.rearm();
    return tripwire;
}

void Tripwire::rearm()
{
    m_identities.clear();
    for (const QString &path : std::as_const(m_paths)) {
        if (const QFileInfo info(path); info.isSymLink() || !info.exists())
            m_identities.insert(path, identityOf(path));
    }
}

void Tripwire::excuse(const QString &path)
{
    m_identities.removeIf(
        [&path](QHash<QString, QString>::iterator entry) { return isWithin(path, entry.key()); });
}

QStringList Tripwire::tripped() const
{
    QStringList paths;
    for (const auto &[path, before] : m_identities.asKeyValueRange()) {
        const QString now = identityOf(path);
        // The sandbox cannot write git's index, so what git has checked out came by the user's pull.
        if (!now.isEmpty() && now != before && (QFileInfo(path).isSymLink() || !isAsCheckedOut(path)))
            paths.append(path);
    }
    return paths;
}

QString Tripwire::setAside(const QString &path)
{
    // The command may have made the project's folder read-only, to keep its work in place.
    const QString folder = QFileInfo(path).path();
    QFile::setPermissions(folder, QFile::permissions(folder) | QFile::WriteOwner);
    for (int number = 1;; ++number) {
        const QString aside = path + u".from-sandbox"_s + (number > 1 ? u"-%1"_s.arg(number) : QString());
        if (::renameat2(AT_FDCWD, QFile::encodeName(path).constData(), AT_FDCWD,
                        QFile::encodeName(aside).constData(), RENAME_NOREPLACE)
            == 0)
            return tr("%1 appeared while a sandboxed command ran. Other programs would obey it, so it was "
                      "renamed to %2. Rename it back if you want it.")
                .arg(path, aside);
        if (errno != EEXIST)
            return tr("A sandboxed command made %1, which other programs obey, and it could not be renamed. "
                      "Check it.")
                .arg(path);
    }
}

} // namespace systole
