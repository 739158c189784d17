#include "core/draft/IgnoredFiles.h"

#include <QDateTime>
#include <QDirIterator>
#include <QSet>

namespace systole {
namespace {

/// Both stay as they are when a file is moved.
std::pair<qint64, qint64> sizeAndTimeOf(const QFileInfo &file)
{
    return {file.size(), file.lastModified().toMSecsSinceEpoch()};
}

} // namespace

IgnoredFiles IgnoredFiles::in(const DraftLedger &ledger, const FileTree &upper)
{
    QSet<std::pair<qint64, qint64>> deleted;
    for (const auto &[path, entry] : ledger.entries.asKeyValueRange()) {
        if (entry.isPending() && entry.drafted == StoredState() && QFileInfo(path).isFile())
            deleted.insert(sizeAndTimeOf(QFileInfo(path)));
    }

    IgnoredFiles files;
    const auto add = [&](const QFileInfo &file) {
        ++files.count;
        if (!deleted.isEmpty() && file.isFile() && !file.isSymLink() && deleted.contains(sizeAndTimeOf(file)))
            files.moved.append(upper.withPaths(file.filePath()));
    };
    QStringList others;
    for (const auto &[path, since] : ledger.ignoredSince.asKeyValueRange()) {
        (QFileInfo(path).isFile() ? files.paths : others).append(path);
        if (const QFileInfo entry(upper.nameOf(path)); !entry.isDir() || entry.isSymLink()) {
            add(entry);
            continue;
        }
        for (QDirIterator inside(upper.nameOf(path), QDir::Files | QDir::Hidden | QDir::System,
                                 QDirIterator::Subdirectories);
             inside.hasNext();)
            add(inside.nextFileInfo());
    }
    files.paths += others;
    return files;
}

} // namespace systole
