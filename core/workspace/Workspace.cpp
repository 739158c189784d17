#include "core/workspace/Workspace.h"

#include "core/base/Files.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The change from the file as it is now to the file with the accepted hunks.
Result<FileChange> rebased(const WorkspaceView &workspace, const FileChange &change,
                           const QList<bool> &accepted)
{
    const auto current = workspace.readText(change.path());
    if (!current)
        return fail(current);
    std::optional<TextFile> wanted = change.withHunks(accepted);
    if (current->has_value() != change.base().has_value())
        wanted.reset();
    else if (change.base())
        wanted = mergeFiles(*change.base(), **current, *wanted);
    if (!wanted)
        return fail(
            ErrorKind::Conflict,
            u"%1 was changed elsewhere in the meantime, in a way that collides with this change."_s.arg(
                change.path()));
    return FileChange(change.path(), *current, *wanted);
}

} // namespace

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

Result<ChangeSet> applySelection(Workspace &workspace, const ChangeSet &changes,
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
    if (const auto applied = workspace.apply(selected); !applied)
        return fail(applied);
    return selected;
}

QString displayPath(const QString &path, const QString &root)
{
    return isWithin(path, root) && path != root ? QDir(root).relativeFilePath(path) : path;
}

} // namespace systole
