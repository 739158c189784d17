#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <QStringList>

#include <memory>

#include <dirent.h>
#include <functional>
#include <sys/stat.h>

namespace systole {

/// Reads an entire regular file. Refuses a FIFO, device or folder without blocking on it.
Result<QByteArray> readRegularFile(const QString &path, qint64 maxBytes);

/// Writes all of `bytes` at the descriptor's position; `path` is for the error message.
Result<void> writeAll(int descriptor, QByteArrayView bytes, const QString &path);

/// Returns a file without a name that holds `bytes` in RAM, to pass to another process. It is positioned at
/// its start, and is not valid on failure.
FileDescriptor memoryFile(QByteArrayView bytes);

/// Returns the bytes of a memoryFile(), or none if it has grown past 1 GiB.
QByteArray contentOf(const FileDescriptor &file);

/// Atomically replaces the file with `bytes`, and syncs it.
Result<void> saveFile(const QString &path, const QByteArray &bytes);

/// Atomically replaces the file with the bytes that `write` writes to the descriptor, and syncs it.
Result<void> saveFile(const QString &path, const std::function<Result<void>(int descriptor)> &write);

/// Syncs a folder, so that its entries survive a power cut.
Result<void> syncFolder(const QString &path);

/// Creates a folder and any missing parents, accessible only to the user.
Result<void> makePrivateFolder(const QString &path);

enum class LockMode {
    Shared,
    Exclusive,
    ExclusiveIfFree ///< Fails instead of waiting if the folder is already locked.
};

/// Creates the folder if necessary, and locks it for as long as the returned descriptor is open.
Result<FileDescriptor> lockFolder(const QString &path, LockMode mode);

/// Removes each unlocked folder in `parent` that has not been modified for `maxDays` or is not among the
/// `maxCount` most recent.
void removeIdleFolders(const QString &parent, int maxDays, qsizetype maxCount);

using OpenFolder = std::unique_ptr<DIR, int (*)(DIR *)>;

/// Opens a folder for readdir(). Returns null on failure, or if `name` is a symlink. `name` is relative to
/// the folder descriptor `parent`, as in openat().
OpenFolder openFolder(int parent, const char *name);

/// Calls `visit` with `path` and everything below it, each folder before its contents, until `visit` returns
/// false. It follows no symlink. Returns false if the walk was stopped.
bool walkTree(const QString &path, const std::function<bool(const QString &, const struct stat &)> &visit);

/// Returns the names in `folder`. Returns none if `folder` is a symlink or cannot be read.
QStringList namesInFolder(const QString &folder);

/// Removes a folder and all of its contents that the user owns, regardless of their permissions.
void removeTree(const QString &path);

/// Returns a collision-resistant hash of `bytes`, in hexadecimal.
QString digestOf(QByteArrayView bytes);

/// Decodes `bytes` as UTF-8, unless a byte order mark names another encoding.
QString decodeText(QByteArrayView bytes);

} // namespace systole
