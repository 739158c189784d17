#pragma once

#include <QString>

#include <sys/stat.h>

namespace systole {

inline constexpr qint64 nsPerSecond = 1'000'000'000;

/// Changes whenever a file does, since no program can set a file's ctime.
struct FileSignature {
    quint64 inode = 0;
    qint64 size = 0;
    qint64 changedNs = 0;

    static FileSignature of(const struct stat &status);
    /// Follows no link. The signature is empty if nothing is at `path`.
    static FileSignature at(const QString &path);

    /// Returns this signature, or one that matches nothing if the file could change again within the same
    /// tick of the file system's clock.
    FileSignature unlessFresh(qint64 nowNs) const;

    bool operator==(const FileSignature &) const = default;
};

/// Returns the time on the clock that file times follow.
qint64 currentTimeNs();

} // namespace systole
