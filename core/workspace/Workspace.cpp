#include "core/workspace/Workspace.h"

#include "core/base/Files.h"
#include "core/workspace/Merge.h"

#include <QDir>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The change from the file as it is now to the file with the accepted hunks.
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
    return FileChange(change.path(), *now, *wanted);
}

} // namespace

FileStatus WorkspaceView::status(const QString &path) const
{
    using enum FileStatus::Kind;
    const FileTree tree = files();
    struct stat found = {};
    if (::stat(QFile::encodeName(tree.nameOfTarget(path)).constData(), &found) != 0)
        return {};
    return {S_ISDIR(found.st_mode)       ? Folder
                : S_ISREG(found.st_mode) ? File
                                         : Special,
            Milliseconds(found.st_mtim.tv_sec * 1000 + found.st_mtim.tv_nsec / 1'000'000), found.st_size};
}

Result<QByteArray> WorkspaceView::read(const QString &path) const
{
    const FileTree tree = files();
    auto bytes = readRegularFile(tree.nameOfTarget(path), maxFileBytes);
    if (!bytes)
        bytes.error().message = tree.withPaths(bytes.error().message);
    return bytes;
}

Result<std::optional<TextFile>> WorkspaceView::readText(const QString &path) const
{
    const auto bytes = read(path);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<std::optional<TextFile>>() : fail(bytes);
    const auto file = TextFile::decode(*bytes);
    if (!file)
        return fail(file.error().kind, u"%1 is not a text file. %2"_s.arg(path, file.error().message));
    return *file;
}

QString WorkspaceView::absolute(const QString &path) const
{
    if (path == u'~' || path.startsWith(u"~/"))
        return QDir::homePath() + path.sliced(1);
    return path.startsWith(u'/') ? path : root() + u'/' + path;
}

Result<QList<FileWrite>> Workspace::writesFor(const ChangeSet &changes) const
{
    const FileTree tree = files();
    QList<FileWrite> writes;
    for (const FileChange &change : changes) {
        const QString &path = change.path();
        const auto now = FileState::read(path, tree);
        if (!now)
            return fail(now);
        if (!now->matches(change.before()))
            return fail(ErrorKind::Conflict, u"%1 was changed elsewhere in the meantime."_s.arg(path));
        writes.append({path, change.before(), change.after(), tree.missingFoldersAbove(path), tree});
    }
    return writes;
}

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

Result<ChangeSet> applySelection(Workspace &workspace, const ChangeSet &changes,
                                 const HunkSelection &accepted)
{
    auto selected = acceptedChanges(workspace, changes, accepted);
    if (const auto applied = selected ? workspace.apply(*selected) : Result<void>(); !applied)
        return fail(applied);
    return selected;
}

QString displayPath(const QString &path, const QString &root)
{
    return isWithin(path, root) && path != root ? QDir(root).relativeFilePath(path) : path;
}

} // namespace systole
