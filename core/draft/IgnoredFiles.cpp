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

/// Looks among the ignored files for those that the draft has deleted elsewhere.
class MoveFinder
{
public:
    explicit MoveFinder(const DraftLedger &ledger)
    {
        QSet<QString> newNames;
        for (const auto &[path, entry] : ledger.entries.asKeyValueRange()) {
            const QFileInfo file(path);
            if (entry.isPending() && entry.base == StoredState()) {
                newNames.insert(file.fileName());
            } else if (entry.isPending() && entry.drafted == StoredState() && file.isFile()) {
                m_deleted.insert(sizeAndTimeOf(file));
                m_namesakes.insert(file.fileName(), {});
            }
        }
        for (const QString &name : std::as_const(newNames))
            m_namesakes.remove(name);
    }

    void consider(const QFileInfo &file)
    {
        if (m_deleted.isEmpty() || !file.isFile() || file.isSymLink())
            return;
        if (m_deleted.contains(sizeAndTimeOf(file)))
            m_found.append(file.filePath());
        else if (m_namesakes.contains(file.fileName()))
            m_namesakes[file.fileName()].append(file.filePath());
    }

    /// One that was changed after the move has only its name, which counts if no other has it.
    QStringList found() const
    {
        QStringList files = m_found;
        for (const QStringList &namesakes : m_namesakes)
            files += namesakes.size() == 1 ? namesakes : QStringList();
        return files;
    }

private:
    QSet<std::pair<qint64, qint64>> m_deleted;
    QHash<QString, QStringList> m_namesakes;
    QStringList m_found;
};

} // namespace

IgnoredFiles IgnoredFiles::in(const DraftLedger &ledger, const FileTree &upper)
{
    IgnoredFiles files;
    MoveFinder moves(ledger);
    const auto add = [&](const QFileInfo &file) {
        ++files.count;
        moves.consider(file);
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
    for (const QString &name : moves.found())
        files.moved.append(upper.withPaths(name));
    return files;
}

} // namespace systole
