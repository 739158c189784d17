#pragma once

#include "core/checkpoints/TreeScan.h"
#include "core/protocol/RewindPlan.h"

namespace systole {

/// One line of a ChangeLog: a mark, or what was seen at one time.
struct LogEntry {
    QString mark; ///< The id of a point that the user can go back to.
    ChangeSource source = ChangeSource::Edit;
    QList<StoredChange> changes;
    QStringList uncovered;
    bool stillRuns = false; ///< A command does, so more may change before the next entry.
    bool endsDraft =
        false; ///< It was applied or discarded, so its earlier changes cannot be taken back in it.
};

/// What a session has done to files, in the order of time, whichever branch the conversation took.
class ChangeLog
{
public:
    explicit ChangeLog(const QString &path);

    Result<void> append(const LogEntry &entry) const;

    /// Leaves out damaged lines. Fails if the format is newer. A path in one of `formerRoots` is moved to
    /// `root`.
    Result<QList<LogEntry>> read(const QStringList &formerRoots = {}, const QString &root = {}) const;

private:
    QString m_path;
};

} // namespace systole
