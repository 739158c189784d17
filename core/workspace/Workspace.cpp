#include "core/workspace/Workspace.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"

#include <QDir>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

/// pnpm, uv and conda make such a file a hard link into a store that all of the user's projects share.
bool isInstalledPackage(const QString &path)
{
    return path.contains(u"/node_modules/") || path.contains(u"/site-packages/");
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
    const QString expanded = path == u'~' ? QDir::homePath() : withTildeExpanded(path, QDir::homePath());
    return expanded.startsWith(u'/') ? expanded : root() + u'/' + expanded;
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
        FileWrite write{path, change.before(), change.after(), tree.missingFoldersAbove(path), tree};
        if (write.newFolders.contains(root()))
            return fail(ErrorKind::NotFound, u"The project's folder %1 was moved or deleted."_s.arg(root()));
        // Setting a mode makes the write replace a hard-linked file instead of writing in place.
        if (isInstalledPackage(path) && now->kind == FileState::Kind::File && write.after.kind == now->kind) {
            write.before.mode = now->mode;
            write.after.mode = write.after.mode ? write.after.mode : now->mode;
        }
        writes.append(write);
    }
    return writes;
}

} // namespace systole
