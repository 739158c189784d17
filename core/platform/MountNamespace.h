#pragma once

#include "core/platform/FileTree.h"

namespace systole {

/// A separate view of the file system, in which an overlay covers one folder.
class MountNamespace
{
public:
    struct Parts {
        QString root; ///< The folder that the overlay covers.
        QStringList layerFolders; ///< The layers above the covered folder, starting with the writable one.
        FileDescriptor userNamespace;
        FileDescriptor mountNamespace;
        FileDescriptor configuration; ///< The overlay's descriptor from fspick().
        FileDescriptor top; ///< The overlay's top folder.
    };

    explicit MountNamespace(Parts parts);

    /// Returns the files as a process inside the namespace sees them.
    const FileTree &files() const { return m_files; }
    const QByteArray &root() const { return m_root; }
    QStringList layerFolders() const { return m_parts.layerFolders; }
    dev_t device() const { return m_device; }
    const FileDescriptor &descriptor() const { return m_parts.mountNamespace; }

    /// Drops the kernel's cached view of the project. Otherwise the namespace would keep showing the old
    /// version of a file that the user has replaced.
    void refresh() const;

    /// Joins the namespace and changes to `folder`. Call this in a child process, between fork and exec.
    /// Returns false on failure.
    bool enter(const char *folder, bool hasReadOnlyGitFolder) const;

    /// Ends every process that sees the overlay, daemons included. A daemon would go on showing these files
    /// to its later clients. Blocks for at most a second. Returns true if there were any.
    bool endProcesses() const;

private:
    Parts m_parts;
    QByteArray m_root;
    QByteArray m_gitFolder;
    dev_t m_device = 0;
    FileTree m_files;
};

} // namespace systole
