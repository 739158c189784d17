#include "core/workspace/FileState.h"

#include "core/base/Files.h"

#include <QFileInfo>

#include <filesystem>

#include <sys/stat.h>

namespace systole {

Result<FileState> FileState::read(const QString &path)
{
    const QByteArray name = QFile::encodeName(path);
    const QString folder = QFileInfo(path).path();
    struct stat status = {};
    if (::lstat(name.constData(), &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? Result<FileState>() : systemFailure(path);
    if (realPath(folder) != folder)
        return {};

    const int mode = status.st_mode & ALLPERMS;
    if (S_ISDIR(status.st_mode))
        return FileState{Kind::Folder, {}, mode};
    if (std::error_code ignored; S_ISLNK(status.st_mode))
        return FileState{Kind::Link, std::filesystem::read_symlink(name.toStdString(), ignored).c_str()};
    const auto bytes = readRegularFile(path, maxFileBytes);
    if (!bytes)
        return fail(bytes);
    return FileState{Kind::File, *bytes, mode};
}

} // namespace systole
