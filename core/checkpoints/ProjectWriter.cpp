#include "core/checkpoints/ProjectWriter.h"

#include "core/workspace/Selection.h"

namespace systole {

Result<ChangeSet> ProjectWriter::writeNow(const ProjectWrite &planned, Workspace &workspace,
                                          ChangeRecorder &recorder)
{
    if (!planned.mark.isEmpty())
        recorder.mark(planned.mark);

    Result<ChangeSet> accepted = planned.changes;
    const auto mergeAndApply = [&]() -> Result<ChangeSet> {
        if (planned.hunks)
            accepted = acceptedChanges(workspace, planned.changes, *planned.hunks);
        if (!accepted)
            return accepted;
        const ChangeSet around = foldersAround(*accepted, planned.folders);
        auto folders = acceptedChanges(workspace, around, selectEveryHunk(around, true));
        if (!folders)
            return folders;
        const ChangeSet all = inWritingOrder(*accepted + *folders);
        const auto applied = workspace.apply(all, planned.moves);
        return applied ? Result<ChangeSet>(all) : fail(applied);
    };
    const auto recorded = recorder.record(planned.source, planned.changes, mergeAndApply, workspace.place());
    if (!recorded)
        return recorded;
    recorder.recordMoves(planned.moves, planned.uncovered);
    return accepted;
}

} // namespace systole
