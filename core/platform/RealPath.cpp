#include "core/platform/RealPath.h"

#include "core/platform/FileDescriptor.h"

#include <QDir>

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>

namespace systole {

QString realPath(const QString &path)
{
    if (path.startsWith(u'/') && isFreeOfSymlinks(AT_FDCWD, path))
        return path;
    const QFileInfo info(path);
    return info.exists() ? info.canonicalFilePath()
                         : QDir(realPath(info.absolutePath())).filePath(info.fileName());
}

bool isFreeOfSymlinks(int folder, const QString &path)
{
    // cleanPath() keeps a leading "..", and the system would look for an absolute path outside `folder`.
    const bool mayLeaveFolder =
        path.startsWith(u"..") || path.contains(u"/..") || (folder != AT_FDCWD && path.startsWith(u'/'));
    if (mayLeaveFolder || path.contains(QChar::Null) || QDir::cleanPath(path) != path)
        return false;
    const open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    const FileDescriptor file(
        int(::syscall(SYS_openat2, folder, QFile::encodeName(path).constData(), &how, sizeof(how))));
    return file || errno == ENOENT;
}

} // namespace systole
