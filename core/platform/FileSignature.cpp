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
    using namespace std::chrono_literals;
    const std::chrono::nanoseconds tick = changedNs % nsPerSecond == 0 ? 2000ms : 20ms;
    return {inode, size, changedNs > nowNs - tick.count() ? 0 : changedNs};
}

qint64 currentTimeNs()
{
    return QDateTime::currentMSecsSinceEpoch() * 1'000'000;
}

} // namespace systole
