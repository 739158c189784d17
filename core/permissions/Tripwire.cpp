#include "core/permissions/Tripwire.h"

#include "core/base/Files.h"
#include "core/permissions/Confiner.h"

#include <QFileInfo>

#include <cstdio>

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

void Tripwire::arm(const QStringList &folders)
{
    m_identities.clear();
    for (const QString &folder : folders) {
        for (const QString &name : Confiner::guardedNames()) {
            if (const QFileInfo info(folder + u'/' + name); info.isSymLink() || !info.exists())
                m_identities.insert(info.filePath(), identityOf(info.filePath()));
        }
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
        if (const QString now = identityOf(path); !now.isEmpty() && now != before)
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
        QString aside = path + u".from-sandbox"_s + (number > 1 ? u"-%1"_s.arg(number) : QString());
        if (::renameat2(AT_FDCWD, QFile::encodeName(path).constData(), AT_FDCWD,
                        QFile::encodeName(aside).constData(), RENAME_NOREPLACE)
            == 0)
            return aside;
        if (errno != EEXIST)
            return {};
    }
}

} // namespace systole
