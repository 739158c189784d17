#include "core/platform/FileSignature.h"

#include <QDateTime>
#include <QFile>

#include <chrono>

namespace systole {

FileSignature FileSignature::of(const struct stat &status)
{
    return {status.st_ino, status.st_size, status.st_ctim.tv_sec * nsPerSecond + status.st_ctim.tv_nsec};
}

FileSignature FileSignature::at(const QString &path)
{
    struct stat status = {};
    return ::lstat(QFile::encodeName(path).constData(), &status) == 0 ? of(status) : FileSignature();
}

FileSignature FileSignature::invalidatedIfRecent(qint64 nowNs) const
{
    const qint64 margin = changedNs % nsPerSecond == 0 ? 2 * nsPerSecond : timestampMarginNs;
    return {inode, size, changedNs > nowNs - margin ? 0 : changedNs};
}

qint64 currentTimeNs()
{
    return QDateTime::currentMSecsSinceEpoch() * 1'000'000;
}

} // namespace systole
