#include "core/workspace/Revert.h"

#include "core/base/Paths.h"
#include "core/changes/Merge.h"

#include <QCoreApplication>

namespace systole {

Result<FileChange> revertHunk(const WorkspaceView &workspace, const FileChange &change, int hunk)
{
    const auto now = workspace.stateOf(change.path());
    if (!now)
        return fail(now);
    QList<bool> kept(change.hunks().size(), true);
    kept[hunk] = false;
    const auto reverted = mergeStates(change.after(), *now, change.stateWith(kept));
    if (!reverted || reverted->matches(*now))
        return fail(ErrorKind::Conflict,
                    QCoreApplication::translate("Revert", "That part of %1 has been changed since.")
                        .arg(displayPath(change.path(), workspace.root())));
    return FileChange(change.path(), *now, *reverted);
}

} // namespace systole
