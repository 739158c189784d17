#pragma once

#include <QStringList>

namespace systole {

/// Stands for each value in a masked .env file.
inline constexpr QLatin1StringView maskedValue("masked-by-systole");

/// Whether `path` is an existing file like .env that git does not track. A tracked one is no secret, and
/// neither is a template such as .env.example. Blocks.
bool isSecretEnvFile(const QString &path);

/// Returns every such file at or below `path`, except among installed packages. Blocks.
QStringList secretEnvFilesIn(const QString &path);

/// Returns only the names that a .env file sets, each with maskedValue. Comments go, since they often hold
/// old keys.
QByteArray maskEnvFile(const QByteArray &content);

} // namespace systole
