#include "core/tools/SkippedFolders.h"

#include "core/base/Paths.h"
#include "core/git/IgnoreRules.h"

#include <QDirIterator>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// The limit keeps the cost the same in a project of any size.
constexpr int maxVisitedEntries = 2000;
constexpr qsizetype maxNamedFolders = 10;

struct SkippedFolders {
    QStringList links;
    QStringList repositories;
};

SkippedFolders findSkippedFolders(const ReadOnlyContext &context)
{
    const FileTree files = context.workspace.files();
    SkippedFolders skipped;
    QStringList queue{context.path};
    int visited = 0;
    while (!queue.isEmpty() && visited < maxVisitedEntries) {
        const QDir folder(queue.takeFirst());
        QDirIterator entries(files.nameOf(folder.path()),
                             QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
        while (entries.hasNext() && ++visited < maxVisitedEntries) {
            const QFileInfo entry = entries.nextFileInfo();
            const QString path = folder.filePath(entry.fileName());
            if (!(entry.isSymLink() ? context.workspace.isFolder(path) : entry.isDir())
                || entry.fileName() == u"node_modules" || context.isHidden(path))
                continue;
            if (entry.isSymLink())
                skipped.links.append(path);
            else if (QFileInfo::exists(entry.filePath() + u"/.git"_s))
                skipped.repositories.append(path);
            else
                queue.append(path);
        }
    }
    return skipped;
}

QString sentenceNaming(const QString &kind, QStringList paths, const QString &root)
{
    paths.sort();
    paths = paths.mid(0, maxNamedFolders);
    for (QString &path : paths)
        path = displayPath(path, root);
    return paths.isEmpty() ? QString() : u" %1: %2."_s.arg(kind, paths.join(u", "));
}

} // namespace

QString noteOnSkippedFolders(const ReadOnlyContext &context)
{
    if (!context.workspace.isFolder(context.path))
        return {};
    const QString root = context.workspace.root();
    SkippedFolders skipped = findSkippedFolders(context);
    IgnoreRules rules(isWithin(context.path, root) ? root : context.path);
    skipped.repositories.removeIf([&rules](const QString &path) { return !rules.ignores(path, true); });
    return u" A search skips linked folders and what git ignores, unless `path` names them."_s
        + sentenceNaming(u"Linked folders"_s, skipped.links, root)
        + sentenceNaming(u"Ignored repositories"_s, skipped.repositories, root);
}

} // namespace systole
