#include "core/changes/FileState.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QFile>

#include <filesystem>

#include <sys/stat.h>

namespace systole {

Result<FileState> FileState::read(const QString &path, const FileTree &files)
{
    const auto pinned = files.pin(path);
    if (!pinned)
        return pinned.error().kind == ErrorKind::Io ? fail(pinned) : Result<FileState>();
    const QByteArray &name = pinned->name;
    struct stat status = {};
    if (::lstat(name.constData(), &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? Result<FileState>() : systemFailure(path);

    const int mode = status.st_mode & ALLPERMS;
    if (S_ISDIR(status.st_mode))
        return FileState{Kind::Folder, {}, mode};
    if (std::error_code ignored; S_ISLNK(status.st_mode))
        return FileState{Kind::Link, std::filesystem::read_symlink(name.toStdString(), ignored).c_str()};
    const auto bytes = readRegularFile(QFile::decodeName(name), maxFileBytes);
    if (!bytes)
        return fail(bytes.error().kind,
                    QString(bytes.error().message).replace(QFile::decodeName(name), path));
    return FileState{Kind::File, *bytes, mode};
}

} // namespace systole
