#include "core/workspace/Revert.h"

#include <QCoreApplication>

namespace systole {
namespace {

using Kind = FileState::Kind;

FileState withoutHunk(const FileChange &change, int hunk)
{
    if (change.before().kind != Kind::File || change.after().kind != Kind::File || change.hunks().size() == 1)
        return change.before();
    QList<bool> kept(change.hunks().size(), true);
    kept[hunk] = false;
    return {Kind::File, change.withHunks(kept).encode(), change.after().mode};
}

} // namespace

std::optional<FileState> withoutChange(const FileState &now, const FileState &before, const FileState &after)
{
    if (now.kind != before.kind || now.kind != after.kind || now.kind == Kind::Link)
        return std::nullopt;
    FileState merged{now.kind, now.bytes, before.mode && now.mode == after.mode ? before.mode : now.mode};
    if (now.bytes == after.bytes) {
        merged.bytes = before.bytes;
    } else if (before.bytes != after.bytes) {
        const auto base = TextFile::decode(after.bytes);
        const auto ours = TextFile::decode(now.bytes);
        const auto theirs = TextFile::decode(before.bytes);
        const auto text = base && ours && theirs ? mergeFiles(*base, *ours, *theirs) : std::nullopt;
        if (!text)
            return std::nullopt;
        merged.bytes = text->encode();
    }
    return merged;
}

Result<FileChange> revertHunk(const WorkspaceView &workspace, const FileChange &change, int hunk)
{
    const auto now = workspace.stateOf(change.path());
    if (!now)
        return fail(now);
    const FileState wanted = withoutHunk(change, hunk);
    const auto reverted = now->matches(change.after()) ? wanted : withoutChange(*now, wanted, change.after());
    if (!reverted || reverted->matches(*now))
        return fail(ErrorKind::Conflict,
                    QCoreApplication::translate("Revert", "That part of %1 has been changed since.")
                        .arg(displayPath(change.path(), workspace.root())));
    return FileChange(change.path(), *now, *reverted);
}

} // namespace systole
