#include "core/workspace/Selection.h"

#include "core/changes/Merge.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the change that merges the `accepted` hunks into the current file.
Result<FileChange> rebased(const WorkspaceView &workspace, const FileChange &change,
                           const QList<bool> &accepted)
{
    auto now = workspace.stateOf(change.path());
    if (!now)
        return fail(now);
    auto wanted = mergeStates(change.before(), *now, change.stateWith(accepted));
    if (!wanted)
        return fail(
            ErrorKind::Conflict,
            u"%1 was changed elsewhere in the meantime, in a way that collides with this change."_s.arg(
                change.path()));
    // Without a mode the file is written in place, which keeps its hard links.
    if (!change.after().mode && wanted->kind == FileState::Kind::File)
        wanted->mode = now->mode = std::nullopt;
    // Usually the change is still the same, and need not be diffed again.
    const bool isSame =
        now->matches(change.before()) && wanted->matches(change.after()) && !now->matches(*wanted);
    return isSame ? change.withModes(now->mode, wanted->mode) : FileChange(change.path(), *now, *wanted);
}

} // namespace

Result<ChangeSet> acceptedChanges(const WorkspaceView &workspace, const ChangeSet &changes,
                                  const HunkSelection &accepted)
{
    ChangeSet selected;
    for (qsizetype file = 0; file < changes.size(); ++file) {
        if (!accepted.value(file).contains(true))
            continue;
        const auto change = rebased(workspace, changes[file], accepted[file]);
        if (!change)
            return fail(change);
        selected.append(*change);
    }
    return selected;
}

} // namespace systole
