#pragma once

#include <QStringList>

namespace systole {

/// Returns true if `path` is `folder` or lies below it. Both paths must be absolute and clean.
bool isWithin(QStringView path, QStringView folder);
bool isWithinAny(QStringView path, const QStringList &folders);

/// Returns `path` relative to `root` if it lies below `root`. Otherwise returns `path` unchanged.
QString displayPath(const QString &path, const QString &root);

/// Returns `path` with the "~" of a leading "~/" replaced by `home`.
QString withTildeExpanded(const QString &path, const QString &home);

} // namespace systole
