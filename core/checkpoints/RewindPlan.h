#pragma once

#include "core/checkpoints/ChangeLog.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// What it takes to undo all that a session has done to files since a mark.
struct RewindPlan {
    struct Item {
        enum class Fit {
            Exact,
            Merged, ///< The user has changed the file since, and that is kept.
            Conflict ///< The user has changed the file since, and that would be lost.
        };

        FileChange change;
        Fit fit = Fit::Exact;
        ChangeSource source = ChangeSource::Edit; ///< The least certain among its changes.
        bool ignored = false;

        bool mayBeOnlyCopy = false;
        bool startsSelected = true;
    };

    QList<Item> items;
    ChangeSet folders; ///< They come and go with the items inside them.
    QStringList uncovered;
    QStringList lost; ///< Changed, but their old bytes are no longer kept, or they cannot be read now.
    bool reachesBack = true; ///< If not, the mark is older than the log.

    bool jobsChangedFiles = false;
    bool bypassesDraft = false; ///< There is a draft, but this is for the project's own files.

    /// What changed beside a background job counts as the user's work, unless `withJobs`. Reads files.
    static RewindPlan make(const QList<LogEntry> &log, const QString &mark, bool withJobs,
                           const BlobStore &blobs, const WorkspaceView &workspace);

    /// The changes for the items that are selected, in an order in which they can be made.
    ChangeSet changesFor(const QList<bool> &selected) const;
};

} // namespace systole
