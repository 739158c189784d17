#pragma once

#include "core/base/Async.h"
#include "core/changes/ChangesApplied.h"
#include "core/checkpoints/Checkpoints.h"

namespace systole {

/// One write to the project, which lands whole or not at all.
struct ProjectWrite {
    ChangeSource source = ChangeSource::Edit;
    ChangeSet changes;
    /// If set, only these hunks are written, merged with what was saved since. Otherwise each file must still
    /// be its change's base.
    std::optional<HunkSelection> hunks;
    ChangeSet folders; ///< Folders that come or go with the accepted changes inside them.
    QString mark; ///< If set, the id of a point just before the write that the user can rewind to.
    bool appliesDraft =
        false; ///< Its changes were reported as they were drafted, and are not reported again.
};

/// The only way to write the project, for edits, rewinds and drafts alike. It merges, journals, takes the
/// checkpoint, records the change, and reports it.
class ProjectWriter : public QObject
{
    Q_OBJECT

public:
    explicit ProjectWriter(Checkpoints &checkpoints)
        : m_checkpoints(checkpoints)
    {
    }

    /// Writes on the checkpoints' thread. There it then calls `conclude` with what was written and the
    /// recorder, so that nothing comes between the two. The future has what `conclude` returns.
    template <typename Conclude>
    auto write(const ProjectWrite &planned, Workspace &workspace, const Conclude &conclude)
    {
        emit aboutToWrite(planned.changes);
        const auto work = [planned, conclude, &workspace](ChangeRecorder &recorder) {
            const Result<ChangeSet> changes = writeNow(planned, workspace, recorder);
            return std::pair(changes.value_or(ChangeSet()), conclude(changes, recorder));
        };
        return mapFuture(m_checkpoints.run(work), this,
                         [this, isDraft = planned.appliesDraft](const auto &outcome) {
                             if (!isDraft && !outcome.first.isEmpty())
                                 emit written({outcome.first});
                             return outcome.second;
                         });
    }

    /// Writes at once, and blocks. Returns the changes that were written, without the folders around them.
    static Result<ChangeSet> writeNow(const ProjectWrite &planned, Workspace &workspace,
                                      ChangeRecorder &recorder);

signals:
    void aboutToWrite(const systole::ChangeSet &changes);
    void written(const systole::ChangesApplied &applied);

private:
    Checkpoints &m_checkpoints;
};

} // namespace systole
