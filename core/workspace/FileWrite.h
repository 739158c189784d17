#pragma once

#include "core/changes/FileState.h"

namespace systole {

/// A write to one path as part of Workspace::apply(), with all the data needed to undo the write.
struct FileWrite {
    /// Torn means that the write was interrupted part of the way. ChangedByOthers means that the path is
    /// unreadable, or in a state that the write cannot have left.
    enum class Progress { NotStarted, Torn, Done, ChangedByOthers };

    QString path;
    FileState before;
    FileState after;
    QStringList newFolders; ///< The parent folders to create, outermost first.
    FileTree files;

    /// Writes into the existing file. A rename would lose hard links, owner and attributes. A
    /// folder that is to be deleted is kept if it is not empty.
    Result<void> perform() const;

    /// Restores `before`, unless others have changed the path, and removes the `newFolders` that are empty.
    Result<void> undo() const;

    /// Returns how far the write got, judging by the state on disk.
    Progress progress() const;

    /// Returns true if the write may delete and recreate the file, so that the file is briefly missing.
    bool mayReplace() const;
};

/// Performs `writes` in order and syncs them. Stops at the first failure. The caller must then undo them.
Result<void> performAll(const QList<FileWrite> &writes);
/// Undoes `writes` in reverse order. It continues after a failure, and returns the last error.
Result<void> undoAll(const QList<FileWrite> &writes);

} // namespace systole
