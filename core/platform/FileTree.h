#pragma once

#include "core/platform/FileDescriptor.h"

#include <QStringList>

#include <memory>

namespace systole {

/// The files at their usual paths or, for one folder, another folder's files in its place. Cheap to copy.
class FileTree
{
public:
    /// A path whose folder is held open, so that no link made meanwhile can send it elsewhere.
    struct Pinned {
        QByteArray name; ///< For system calls that do not follow its last part.
        FileDescriptor folder;
    };

    FileTree() = default;
    FileTree(const QString &root, FileDescriptor standIn);

    /// Where an absolute path leads, through links and "..", whether or not anything is there.
    Result<QString> resolve(const QString &path) const;

    /// A name for reading a path without links. The system would follow an absolute link out of the stand-in.
    QString nameOf(const QString &path) const;
    /// The same for where any path leads.
    QString nameOfTarget(const QString &path) const;
    /// `text` with the paths in place of such names.
    QString withPaths(QString text) const;

    /// Fails with NotFound if the path's folder is missing, and with Conflict if that lies behind a link.
    Result<Pinned> pin(const QString &path) const;

    /// The folders that a file at `path` would need, the outermost first.
    QStringList missingFoldersAbove(const QString &path) const;

private:
    bool standsInFor(const QString &path) const;

    QString m_root;
    QString m_standInName;
    std::shared_ptr<const FileDescriptor> m_standIn;
};

} // namespace systole
