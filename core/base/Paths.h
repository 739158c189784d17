#pragma once

#include <QStringList>

namespace systole {

/// Where `path` leads, as far as it exists.
QString realPath(const QString &path);

/// Whether `path` is `folder` or lies under it. Both are absolute and clean.
bool isWithin(QStringView path, QStringView folder);
bool isWithinAny(QStringView path, const QStringList &folders);

/// Relative to `root` if it lies there, else absolute.
QString displayPath(const QString &path, const QString &root);

/// With `home` for the "~" of a leading "~/".
QString withTildeExpanded(const QString &path, const QString &home);

} // namespace systole
