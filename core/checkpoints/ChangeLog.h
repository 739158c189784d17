#pragma once

#include "core/checkpoints/TreeScan.h"
#include "core/protocol/RewindPlan.h"

namespace systole {

/// One line of a ChangeLog: a rewind point (a "mark"), or the changes that were detected at one time.
struct LogEntry {
    QString mark; ///< The id of a point that the user can rewind to.
    ChangeSource source = ChangeSource::Edit;
    QList<StoredChange> changes;
    QStringList uncovered; ///< Paths that checkpoints did not cover, whose changes cannot be rewound.
    /// True if a command is still running, so more files may change before the next entry.
    bool stillRuns = false;
    /// True if the draft was applied or discarded, so its earlier changes cannot be rewound in the draft.
    bool endsDraft = false;
};

/// Stores a session's file changes in chronological order, across all branches of the conversation.
class ChangeLog
{
public:
    explicit ChangeLog(const QString &path);

    Result<void> append(const LogEntry &entry) const;

    /// Reads all entries and skips damaged lines. Fails if the log has a newer format. Paths below any of
    /// `formerRoots` are rewritten to lie below `root`.
    Result<QList<LogEntry>> read(const QStringList &formerRoots = {}, const QString &root = {}) const;

private:
    QString m_path;
};

} // namespace systole
