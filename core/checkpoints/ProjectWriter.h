#pragma once

#include "core/base/Async.h"
#include "core/changes/ChangesApplied.h"
#include "core/checkpoints/Checkpoints.h"

namespace systole {

/// Describes one atomic write to the project.
struct ProjectWrite {
    ChangeSource source = ChangeSource::Edit;
    ChangeSet changes;
    /// If set, only these hunks are written, merged with any changes saved since. Otherwise each file must
    /// still match its change's before() state.
    std::optional<HunkSelection> hunks;
    ChangeSet folders; ///< Folders to create or remove along with the accepted changes inside them.
    QString mark; ///< If set, the id of a point just before the write that the user can rewind to.
    /// True if the write applies a draft. A draft's changes were reported when they were made, and are
    /// not reported again.
    bool appliesDraft = false;
    FileMoves moves; ///< The bulk changes of a trial, which land by renaming.
    /// The paths among `moves` that are too large for a rewind to cover. A folder's path ends in "/".
    QStringList uncovered;
};

/// Performs every write to the project, whether for an edit, a rewind or a draft. It merges the changes,
/// journals them, takes the checkpoint, logs the changes and reports them.
class ProjectWriter : public QObject
{
    Q_OBJECT

public:
    explicit ProjectWriter(Checkpoints &checkpoints)
        : m_checkpoints(checkpoints)
    {
    }

    /// Writes on the Checkpoints thread, and then calls `conclude` there with the written changes and the
    /// recorder, so that no other task runs in between. Returns a future for the result of `conclude`.
    template <typename Conclude>
    auto write(const ProjectWrite &planned, Workspace &workspace, const Conclude &conclude)
    {
        emit aboutToWrite(planned.changes);
        const auto work = [planned, conclude, &workspace](ChangeRecorder &recorder) {
            const Result<ChangeSet> changes = writeNow(planned, workspace, recorder);
            return std::pair(changes.value_or(ChangeSet()), conclude(changes, recorder));
        };
        return mapFuture(m_checkpoints.run(work), this,
                         [this, isDraft = planned.appliesDraft,
                          isRewind = planned.source == ChangeSource::Rewind](const auto &outcome) {
                             if (!isDraft && !outcome.first.isEmpty())
                                 emit written({.changes = outcome.first, .isRewind = isRewind});
                             return outcome.second;
                         });
    }

    /// Writes on the calling thread. Returns the changes that were written, without their enclosing folders.
    static Result<ChangeSet> writeNow(const ProjectWrite &planned, Workspace &workspace,
                                      ChangeRecorder &recorder);

signals:
    /// Emitted from within write(), with all planned changes, including hunks that were not accepted.
    void aboutToWrite(const systole::ChangeSet &changes);
    /// Emitted after write() has changed files, unless it applied a draft.
    void written(const systole::ChangesApplied &applied);

private:
    Checkpoints &m_checkpoints;
};

} // namespace systole
