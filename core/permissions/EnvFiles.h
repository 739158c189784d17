#pragma once

#include <QStringList>

namespace systole {

/// The text that replaces each value in a masked .env file.
inline constexpr QLatin1StringView maskedValue("masked-by-systole");

/// Returns true if `path` is an existing file like .env that git does not track. Tracked files and templates
/// such as .env.example are not secret. Blocks.
bool isSecretEnvFile(const QString &path);

/// Returns every secret .env file at or below `path`, except in installed packages. Blocks.
QStringList secretEnvFilesIn(const QString &path);

/// Returns the content of a .env file with each value replaced by maskedValue. Comments are removed, because
/// they often hold old keys.
QByteArray maskEnvFile(const QByteArray &content);

} // namespace systole
