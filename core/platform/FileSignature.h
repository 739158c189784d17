#pragma once

#include <QString>

#include <sys/stat.h>

namespace systole {

inline constexpr qint64 nsPerSecond = 1'000'000'000;
/// The most by which a file's timestamp lags behind the time of the change, on a usual file system.
inline constexpr qint64 timestampMarginNs = 20'000'000;

/// Identifies one version of a file. The signature changes whenever the file does, because no program can set
/// a file's ctime.
struct FileSignature {
    quint64 inode = 0;
    qint64 size = 0;
    qint64 changedNs = 0; ///< The file's ctime, on the clock of currentTimeNs().

    static FileSignature of(const struct stat &status);
    /// Returns the signature of `path` without following a symlink. Empty if `path` does not exist.
    static FileSignature at(const QString &path);

    /// Returns this signature, unless the file changed so recently that it could change again within one tick
    /// of the file system's clock. In that case, returns a signature that matches no file.
    FileSignature invalidatedIfRecent(qint64 nowNs) const;

    bool operator==(const FileSignature &) const = default;
};

/// Returns the current time on the clock that file timestamps use.
qint64 currentTimeNs();

} // namespace systole
