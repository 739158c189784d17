#pragma once

#include <QByteArray>

#include <map>
#include <string>

namespace systole {

/// A tree of the paths that may have changed below a folder.
struct ChangedPaths {
    bool isWhole = false; ///< True if this path and everything below it may have changed.
    std::map<std::string, ChangedPaths> entries; ///< Empty if `isWhole` is set.

    /// Marks `path`, which is relative to this one, as a whole.
    void add(QByteArrayView path);
    bool isEmpty() const { return !isWhole && entries.empty(); }
};

/// Tells a scan of a folder tree which parts it has to read again. It errs on the safe side: a folder that
/// cannot be watched, or lies on a file system that other machines write to, always counts as changed, and so
/// does the whole tree after the kernel has dropped events.
///
/// It misses a write through a hard link in another folder, and one through a memory mapping until the file
/// is closed. All instances share one inotify descriptor, which is only read on demand. Each instance must be
/// used by one thread at a time.
class FolderWatch
{
public:
    explicit FolderWatch(const QByteArray &root);
    ~FolderWatch();

    FolderWatch(const FolderWatch &) = delete;
    FolderWatch &operator=(const FolderWatch &) = delete;

    /// Watches the entries of the open `folder`. Call this before reading the folder. `path` is relative to
    /// the root, and is empty or ends in "/".
    void add(int folder, const QByteArray &path);

    /// Has the next takeChanges() report `path`, which is relative to the root.
    void markChanged(QByteArrayView path);

    /// Returns the changes since the last call. The first call returns the whole tree.
    ChangedPaths takeChanges();

private:
    friend class Inotify;

    void record(QByteArrayView path);

    QByteArray m_root;
    std::pair<quint64, quint64> m_rootIdentity;
    ChangedPaths m_changes{true};
    qsizetype m_recorded = 0;
};

} // namespace systole
