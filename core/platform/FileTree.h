#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"

#include <QStringList>

#include <memory>

namespace systole {

/// Gives access to files by path, optionally with one folder replaced by a stand-in folder, such as a draft's
/// mount in place of the project. A FileTree is cheap to copy.
class FileTree
{
public:
    /// A path whose parent folder is held open, so that a symlink created later cannot redirect the path.
    struct Pinned {
        QByteArray name; ///< The name to pass to system calls that do not follow a final symlink.
        FileDescriptor folder;
    };

    /// Gives access to the real files, with no stand-in.
    FileTree() = default;
    /// Looks up `root` and the paths below it in the open folder `standIn`.
    FileTree(const QString &root, FileDescriptor standIn);

    /// Resolves symlinks and ".." in an absolute path. The path does not have to exist.
    Result<QString> resolve(const QString &path) const;

    /// Returns the name under which the system can read `path`. The path must not contain symlinks, because
    /// the system would follow an absolute symlink out of the stand-in folder.
    QString nameOf(const QString &path) const;
    /// Works like nameOf(), but resolves `path` first, so the path may contain symlinks.
    QString nameOfTarget(const QString &path) const;
    /// Replaces the names from nameOf() in `text` with the original paths.
    QString withPaths(QString text) const;

    /// Opens the parent folder of `path`. Fails with NotFound if that folder is missing, and with Conflict if
    /// it is reached through a symlink.
    Result<Pinned> pin(const QString &path) const;

    /// Returns the folders that must be created for a file at `path`, outermost first.
    QStringList missingFoldersAbove(const QString &path) const;

private:
    bool standsInFor(const QString &path) const;

    QString m_root;
    QString m_standInName;
    std::shared_ptr<const FileDescriptor> m_standIn;
};

} // namespace systole
