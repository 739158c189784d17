#include "core/platform/FileTree.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/platform/RealPath.h"
#include "core/platform/SystemFailure.h"

#include <QFileInfo>

#include <filesystem>

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxSymlinks = 40;

std::unexpected<Error> behindALink(const QString &folder)
{
    return fail(ErrorKind::Conflict, u"%1 has become a link, or lies behind one."_s.arg(folder));
}

} // namespace

FileTree::FileTree(const QString &root, FileDescriptor standIn)
    : m_root(root)
    , m_standInName(u"/proc/self/fd/%1/."_s.arg(standIn.get()))
    , m_standIn(std::make_shared<const FileDescriptor>(std::move(standIn)))
{
}

Result<QString> FileTree::resolve(const QString &path) const
{
    if (path.contains(QChar::Null))
        return fail(ErrorKind::InvalidInput, u"A path cannot hold a NUL character."_s);

    const bool isInStandIn = standsInFor(path) && path != m_root;
    if (path.startsWith(u'/')
        && (isInStandIn ? isFreeOfSymlinks(m_standIn->get(), path.sliced(m_root.size() + 1))
                        : isFreeOfSymlinks(AT_FDCWD, path)))
        return path;

    // realpath() fails on a path that does not exist yet, so it would miss a dangling symlink that points out
    // of the project.
    QStringList ahead = path.split(u'/', Qt::SkipEmptyParts);
    QString resolved;
    for (int links = 0; !ahead.isEmpty();) {
        const QString name = ahead.takeFirst();
        if (name == u"..")
            resolved.truncate(resolved.lastIndexOf(u'/'));
        if (name == u".." || name == u'.')
            continue;

        const QString next = resolved + u'/' + name;
        std::error_code notALink;
        const auto link =
            std::filesystem::read_symlink(QFile::encodeName(nameOf(next)).toStdString(), notALink);
        if (notALink) {
            resolved = next;
            continue;
        }
        // These symlinks have a different target in each process.
        if (next == u"/proc/self" || next == u"/proc/thread-self")
            return fail(ErrorKind::InvalidInput,
                        u"%1 leads through /proc/self, which is not followed."_s.arg(path));
        if (++links > maxSymlinks)
            return fail(ErrorKind::Io, u"%1: too many levels of symbolic links"_s.arg(path));
        if (link.is_absolute())
            resolved.clear();
        ahead = QFile::decodeName(link.c_str()).split(u'/', Qt::SkipEmptyParts) + ahead;
    }
    return resolved.isEmpty() ? u"/"_s : resolved;
}

QString FileTree::nameOf(const QString &path) const
{
    return standsInFor(path) ? m_standInName + path.sliced(m_root.size()) : path;
}

QString FileTree::nameOfTarget(const QString &path) const
{
    return m_standIn ? nameOf(resolve(path).value_or(path)) : path;
}

QString FileTree::withPaths(QString text) const
{
    return m_standIn ? text.replace(m_standInName, m_root) : text;
}

Result<FileTree::Pinned> FileTree::pin(const QString &path) const
{
    const QString folder = QFileInfo(path).path();
    const bool isInStandIn = standsInFor(folder);
    const QByteArray folderName =
        QFile::encodeName(isInStandIn ? u'.' + folder.sliced(m_root.size()) : folder);
    const open_how how{.flags = O_PATH | O_DIRECTORY | O_CLOEXEC,
                       .resolve = RESOLVE_NO_SYMLINKS | (isInStandIn ? RESOLVE_IN_ROOT : 0U)};
    FileDescriptor opened(::syscall(SYS_openat2, isInStandIn ? m_standIn->get() : AT_FDCWD,
                                    folderName.constData(), &how, sizeof(how)));
    if (!opened && errno == ENOTDIR)
        return fail(ErrorKind::NotFound, u"%1 is not a folder."_s.arg(folder));
    if (!opened)
        return errno == ELOOP ? behindALink(folder) : systemFailure(folder);
    const QByteArray name = "/proc/self/fd/" + QByteArray::number(opened.get())
        + QFile::encodeName(path.sliced(path.lastIndexOf(u'/')));
    return Pinned{name, std::move(opened)};
}

QStringList FileTree::missingFoldersAbove(const QString &path) const
{
    QStringList folders;
    for (QString folder = QFileInfo(path).path(); !QFileInfo::exists(nameOfTarget(folder));
         folder = QFileInfo(folder).path())
        folders.prepend(folder);
    return folders;
}

bool FileTree::standsInFor(const QString &path) const
{
    return m_standIn && isWithin(path, m_root);
}

} // namespace systole
