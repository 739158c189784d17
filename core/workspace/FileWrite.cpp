#include "core/workspace/FileWrite.h"

#include "core/base/Files.h"

#include <QDir>

#include <ranges>

#include <fcntl.h>

namespace systole {
namespace {

Result<void> writeInPlace(const QString &path, const QByteArray &bytes, int extraFlags)
{
    const FileDescriptor file(::open(QFile::encodeName(path).constData(),
                                     O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | extraFlags, 0666));
    if (!file)
        return systemFailure(path);
    // Truncating last keeps the old blocks allocated, so that a full disk cannot stop the way back.
    if (auto written = writeAll(file, bytes, path); !written)
        return written;
    if (::ftruncate(file.get(), bytes.size()) != 0 || ::fdatasync(file.get()) != 0)
        return systemFailure(path);
    return {};
}

/// Whether `bytes` is `under` with the start of `over` written on top.
bool isPartlyOverwritten(QByteArrayView bytes, QByteArrayView under, QByteArrayView over)
{
    const qsizetype written = std::ranges::mismatch(bytes, over).in1 - bytes.begin();
    return bytes.size() == std::max(under.size(), written)
        && bytes.sliced(written) == under.sliced(std::min(written, under.size()));
}

} // namespace

Result<void> FileWrite::perform() const
{
    for (const QString &folder : newFolders) {
        if (!QDir().mkpath(folder))
            return systemFailure(folder);
    }
    return writeInPlace(path, after, before ? 0 : O_CREAT | O_EXCL);
}

Result<void> FileWrite::undo() const
{
    const Progress reached = progress();
    if (reached == Progress::Torn || reached == Progress::Done) {
        if (before)
            return writeInPlace(path, *before, 0);
        if (::unlink(QFile::encodeName(path).constData()) != 0)
            return systemFailure(path);
    }
    for (const QString &folder : newFolders | std::views::reverse)
        QDir().rmdir(folder); // Fails, as it should, if something else lives there now.
    return {};
}

FileWrite::Progress FileWrite::progress() const
{
    const auto bytes = readRegularFile(path, std::max(after.size(), before.value_or(QByteArray()).size()));
    if (!bytes)
        return !before && bytes.error().kind == ErrorKind::NotFound ? Progress::NotStarted
                                                                    : Progress::ChangedByOthers;
    if (*bytes == after)
        return Progress::Done;
    if (*bytes == before)
        return Progress::NotStarted;
    return isPartlyOverwritten(*bytes, before.value_or(QByteArray()), after) ? Progress::Torn
                                                                             : Progress::ChangedByOthers;
}

} // namespace systole
