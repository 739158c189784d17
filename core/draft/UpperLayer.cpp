#include "core/draft/UpperLayer.h"

#include "core/platform/Files.h"

#include <QFileInfo>

#include <fcntl.h>
#include <sys/xattr.h>

namespace systole {
namespace {

using Kind = FileState::Kind;

std::optional<Kind> kindOf(const struct stat &status)
{
    if (isWhiteout(status))
        return Kind::Missing;
    if (S_ISDIR(status.st_mode))
        return Kind::Folder;
    if (S_ISLNK(status.st_mode))
        return Kind::Link;
    return S_ISREG(status.st_mode) ? std::optional(Kind::File) : std::nullopt;
}

/// Overlayfs marks a folder as opaque if it was created in place of a deleted folder.
bool isOpaque(DIR *folder)
{
    char value = 0;
    return ::fgetxattr(::dirfd(folder), "user.overlay.opaque", &value, 1) == 1 && value == 'y';
}

class Walk
{
public:
    explicit Walk(const UpperLayer::IgnoreTest &isIgnored)
        : m_isIgnored(isIgnored)
    {
    }

    /// Visits the folder's entries. Returns true if the folder is not empty and all of its entries are
    /// ignored.
    bool enter(DIR *folder, const QString &path, bool isHidden)
    {
        std::optional<bool> onlyIgnored;
        while (const dirent *entry = ::readdir(folder)) {
            const auto *name = static_cast<const char *>(entry->d_name);
            if (qstrcmp(name, ".") != 0 && qstrcmp(name, "..") != 0)
                onlyIgnored = visit(::dirfd(folder), name, path, isHidden) && onlyIgnored.value_or(true);
        }
        return onlyIgnored.value_or(false);
    }

    UpperLayer layer;

private:
    /// Records one entry. Returns true if the entry is ignored or holds only ignored files.
    bool visit(int parent, const char *name, const QString &parentPath, bool isHidden)
    {
        // The path is decoded as a whole, because a name decoded alone would lose a leading U+FEFF.
        const QString path = QFile::decodeName(QFile::encodeName(parentPath) + '/' + name);
        struct stat status = {};
        const auto kind =
            ::fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? kindOf(status) : std::nullopt;
        const bool isFolder = kind == Kind::Missing ? QFileInfo(path).isDir() : kind == Kind::Folder;
        if (!kind || m_isIgnored(path, isFolder)) {
            layer.ignored.insert(path);
            return true;
        }
        const OpenFolder folder =
            kind == Kind::Folder ? openFolder(parent, name) : OpenFolder(nullptr, ::closedir);
        if (!QByteArrayView(name).isValidUtf8() || (kind == Kind::Folder && !folder)) {
            layer.unreviewable.insert(path);
            return false;
        }

        UpperLayer::Item item{*kind, FileSignature::of(status), isHidden || !folder || isOpaque(folder.get()),
                              isHidden};
        item.holdsOnlyIgnored = folder && enter(folder.get(), path, item.hidesBelow);
        layer.items.insert(path, item);
        return item.holdsOnlyIgnored;
    }

    const UpperLayer::IgnoreTest &m_isIgnored;
};

} // namespace

UpperLayer UpperLayer::read(const QString &folder, const QString &root, const IgnoreTest &isIgnored)
{
    Walk walk(isIgnored);
    if (const OpenFolder top = openFolder(AT_FDCWD, QFile::encodeName(folder).constData()))
        walk.enter(top.get(), root, false);
    else if (errno != ENOENT)
        walk.layer.unreviewable.insert(root);
    return walk.layer;
}

bool UpperLayer::hides(const QString &path) const
{
    for (QString above = path.section(u'/', 0, -2); !above.isEmpty(); above = above.section(u'/', 0, -2)) {
        if (const auto item = items.constFind(above); item != items.cend())
            return item->hidesBelow;
    }
    return false;
}

bool isWhiteout(const struct stat &status)
{
    return S_ISCHR(status.st_mode) && status.st_rdev == 0;
}

bool isOpaqueFolder(const QString &folder)
{
    const OpenFolder opened = openFolder(AT_FDCWD, QFile::encodeName(folder).constData());
    return opened && isOpaque(opened.get());
}

bool isAtOrBelowAny(QString path, const QSet<QString> &paths)
{
    while (!path.isEmpty() && !paths.contains(path))
        path.truncate(path.lastIndexOf(u'/'));
    return !path.isEmpty();
}

} // namespace systole
