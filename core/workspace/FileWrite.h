#pragma once

#include "core/changes/FileState.h"

namespace systole {

/// One path's part in an apply, with all that is needed to take it back.
struct FileWrite {
    enum class Progress { NotStarted, Torn, Done, ChangedByOthers };

    QString path;
    FileState before;
    FileState after;
    QStringList newFolders; ///< Outermost first.
    FileTree files;

    /// Writes into the existing file and syncs it. A rename would lose hard links, owner and attributes. A
    /// folder that should go stays if something is still in it.
    Result<void> perform() const;

    Result<void> undo() const;

    /// How far the write got, judged by what is on disk.
    Progress progress() const;

    /// Whether the file may be removed and made anew, and so be missing for a moment.
    bool mayReplace() const;
};

/// Stops at the first that fails, and leaves it to the caller to take them back.
Result<void> performAll(const QList<FileWrite> &writes);
Result<void> undoAll(const QList<FileWrite> &writes);

} // namespace systole
