#include "core/draft/IgnoredFiles.h"

#include "core/git/IgnoreRules.h"

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>
#include <QSet>

namespace systole {
namespace {

/// Moving a file preserves its size and its modification time.
std::pair<qint64, qint64> sizeAndTimeOf(const QFileInfo &file)
{
    return {file.size(), file.lastModified().toMSecsSinceEpoch()};
}

/// Finds the ignored files that appear to be moved or archived copies of files that the draft has deleted.
class MoveFinder
{
public:
    MoveFinder(const DraftIndex &index, const FileTree &lower)
    {
        QSet<QString> newNames;
        for (const auto &[path, entry] : index.entries.asKeyValueRange()) {
            const QFileInfo file(lower.nameOf(path));
            if (entry.isPending() && entry.base == StoredState()) {
                newNames.insert(file.fileName());
            } else if (entry.isPending() && entry.drafted == StoredState() && file.isFile()) {
                m_deleted.insert(sizeAndTimeOf(file));
                m_namesakes.insert(file.fileName(), {});
                m_deletedPaths.insert(path);
            }
        }
        for (const QString &name : std::as_const(newNames))
            m_namesakes.remove(name);
    }

    void consider(const QFileInfo &file, const QString &path)
    {
        if (m_deleted.isEmpty() || !file.isFile() || file.isSymLink())
            return;
        if (m_deleted.contains(sizeAndTimeOf(file)) || mayHoldDeletedFiles(path))
            m_found.append(file.filePath());
        else if (m_namesakes.contains(file.fileName()))
            m_namesakes[file.fileName()].append(file.filePath());
    }

    /// A file that was changed after its move can be matched only by name, and only if that name is unique.
    QStringList found() const
    {
        QStringList files = m_found;
        for (const QStringList &namesakes : m_namesakes)
            files += namesakes.size() == 1 ? namesakes : QStringList();
        return files;
    }

private:
    /// `gzip notes.txt` adds a suffix, and `tar --remove-files` or `zip -m` can pack files under any name.
    bool mayHoldDeletedFiles(const QString &path) const
    {
        static const QRegularExpression archive(QStringLiteral(
            R"(\A(?!.*/(node_modules|site-packages)/).*\.(tar|t?gz|t?bz2?|t?xz|zst|lz4?|lzma|br|zip|7z|rar|gpg|age|enc)\z)"));
        return m_deletedPaths.contains(path.left(path.lastIndexOf(u'.'))) || path.contains(archive);
    }

    QSet<QString> m_deletedPaths;
    QSet<std::pair<qint64, qint64>> m_deleted;
    QHash<QString, QStringList> m_namesakes;
    QStringList m_found;
};

/// Calls `visit` with each file at or below `path` in the upper layer, until `visit` returns false.
void visitFiles(const QString &path, const FileTree &upper,
                const std::function<bool(const QFileInfo &)> &visit)
{
    if (const QFileInfo entry(upper.nameOf(path)); !entry.isDir() || entry.isSymLink()) {
        visit(entry);
        return;
    }
    QDirIterator inside(upper.nameOf(path), QDir::Files | QDir::Hidden | QDir::System,
                        QDirIterator::Subdirectories);
    while (inside.hasNext() && visit(inside.nextFileInfo())) {}
}

/// Returns up to `limit` of the regular files and links, without caches and nested repositories.
QStringList filesWithWork(const DraftIndex &index, const FileTree &upper, qsizetype limit)
{
    QStringList paths;
    const auto add = [&](const QFileInfo &file) {
        const QStringList names = file.filePath().split(u'/');
        if ((file.isFile() || file.isSymLink()) && std::ranges::none_of(names, isCacheFolder)
            && !names.contains(u".git"))
            paths.append(upper.withPaths(file.filePath()));
        return paths.size() < limit;
    };
    for (auto entry = index.ignoredSince.keyBegin();
         entry != index.ignoredSince.keyEnd() && paths.size() < limit; ++entry)
        visitFiles(*entry, upper, add);
    return paths;
}

} // namespace

bool IgnoredFiles::holdWork(const DraftIndex &index, const FileTree &upper)
{
    return !filesWithWork(index, upper, 1).isEmpty();
}

QStringList IgnoredFiles::pathsOfAll(const DraftIndex &index, const FileTree &upper)
{
    return filesWithWork(index, upper, std::numeric_limits<qsizetype>::max());
}

IgnoredFiles IgnoredFiles::list(const DraftIndex &index, const FileTree &upper, const FileTree &lower)
{
    IgnoredFiles files;
    MoveFinder moves(index, lower);
    const auto add = [&](const QFileInfo &file) {
        ++files.count;
        moves.consider(file, upper.withPaths(file.filePath()));
        return true;
    };
    QStringList others;
    for (const auto &[path, since] : index.ignoredSince.asKeyValueRange()) {
        (QFileInfo(path).isFile() ? files.paths : others).append(path);
        visitFiles(path, upper, add);
    }
    files.paths += others;
    for (const QString &name : moves.found())
        files.moved.append(upper.withPaths(name));
    return files;
}

} // namespace systole
