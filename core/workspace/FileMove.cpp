#include "core/workspace/FileMove.h"

#include "core/platform/FileSignature.h"
#include "core/platform/FileTree.h"
#include "core/platform/SystemFailure.h"

#include <cstdio>
#include <ranges>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace systole {
namespace {

Result<void> renameWithoutReplacing(const QString &from, const QString &to)
{
    // A symlink that has appeared in either path would send the files to an unapproved location.
    const auto source = FileTree().pin(from);
    const auto target = source ? FileTree().pin(to) : fail(source);
    if (!target)
        return fail(target);
    if (::renameat2(AT_FDCWD, source->name.constData(), AT_FDCWD, target->name.constData(), RENAME_NOREPLACE)
        != 0)
        return systemFailure(to);
    return {};
}

} // namespace

bool FileMove::isPending() const
{
    return FileSignature::at(from).inode == inode;
}

Result<void> performAll(const QList<FileMove> &moves)
{
    for (const FileMove &move : moves) {
        for (const QString &folder : move.newFolders) {
            if (const auto pinned = FileTree().pin(folder))
                ::mkdir(pinned->name.constData(), ACCESSPERMS);
        }
        if (auto renamed = renameWithoutReplacing(move.from, move.to); !renamed)
            return renamed;
    }
    return {};
}

Result<void> undoAll(const QList<FileMove> &moves)
{
    Result<void> outcome;
    for (const FileMove &move : moves | std::views::reverse) {
        // If something new is at `from`, the user has put it there since, and it stays.
        const bool isDone =
            FileSignature::at(move.to).inode == move.inode && FileSignature::at(move.from).inode == 0;
        if (const auto undone = isDone ? renameWithoutReplacing(move.to, move.from) : Result<void>(); !undone)
            outcome = undone;
        for (const QString &folder : move.newFolders | std::views::reverse) {
            if (const auto pinned = FileTree().pin(folder))
                ::rmdir(pinned->name.constData());
        }
    }
    return outcome;
}

} // namespace systole
