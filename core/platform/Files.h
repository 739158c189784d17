#pragma once

#include "core/platform/FileDescriptor.h"

#include <QStringList>

#include <memory>

#include <dirent.h>
#include <functional>

namespace systole {

/// The whole of a regular file. A FIFO, device or folder is refused without blocking on it.
Result<QByteArray> readRegularFile(const QString &path, qint64 maxBytes);

/// Writes all of `bytes` at the descriptor's position; `path` is for the error message.
Result<void> writeAll(int descriptor, QByteArrayView bytes, const QString &path);

/// Replaces the file with `bytes`, whole or not at all, and syncs it.
Result<void> saveFile(const QString &path, const QByteArray &bytes);

/// Replaces the file with what `write` puts into the descriptor, whole or not at all, and syncs it.
Result<void> saveFile(const QString &path, const std::function<Result<void>(int descriptor)> &write);

/// Makes the names in a folder outlast a power cut.
Result<void> syncFolder(const QString &path);

/// Makes a folder, and any missing above it, for the user's eyes only.
Result<void> makePrivateFolder(const QString &path);

enum class LockMode {
    Shared,
    Exclusive,
    ExclusiveIfFree ///< Fails rather than waits.
};

/// Makes the folder if need be, and locks it for as long as the descriptor is open.
Result<FileDescriptor> lockFolder(const QString &path, LockMode mode);

/// Removes the folders in `parent` that nobody has locked, and that are unused for `maxDays` or not among the
/// `maxCount` latest.
void removeIdleFolders(const QString &parent, int maxDays, qsizetype maxCount);

using OpenFolder = std::unique_ptr<DIR, int (*)(DIR *)>;

/// For readdir(). Null if it fails, or `name` is a link.
OpenFolder openFolder(int parent, const char *name);

/// Removes a folder, and all in it that is the user's, whatever its mode.
void removeTree(const QString &path);

/// A name for these bytes, in hexadecimal, that no others have.
QString digestOf(QByteArrayView bytes);

/// Text as editors save it: UTF-8, unless a byte order mark says otherwise.
QString decodeText(QByteArrayView bytes);

} // namespace systole
