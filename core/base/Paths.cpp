#include "core/base/Paths.h"

#include <QDir>

namespace systole {

bool isWithin(QStringView path, QStringView folder)
{
    return path.startsWith(folder)
        && (path.size() == folder.size() || folder.endsWith(u'/') || path[folder.size()] == u'/');
}

bool isWithinAny(QStringView path, const QStringList &folders)
{
    return std::ranges::any_of(folders, [path](const QString &folder) { return isWithin(path, folder); });
}

QString displayPath(const QString &path, const QString &root)
{
    return isWithin(path, root) && path != root ? QDir(root).relativeFilePath(path) : path;
}

QString withTildeExpanded(const QString &path, const QString &home)
{
    return path.startsWith(u"~/") ? home + path.sliced(1) : path;
}

} // namespace systole
