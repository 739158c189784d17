#include "core/changes/Rename.h"

#include <QSet>

namespace systole {
namespace {

constexpr int minSimilarity = 50;
/// A line that more files share, such as a licence's, does not tell which of them was renamed.
constexpr qsizetype maxFilesPerLine = 16;

bool hasContent(const FileState &state)
{
    return state.kind == FileState::Kind::File && !state.bytes.isEmpty();
}

QString fileNameOf(const FileChange &change)
{
    return change.path().section(u'/', -1);
}

int similarityOf(const FileChange &change)
{
    if (change.before().bytes == change.after().bytes)
        return 100;
    qsizetype unchanged = change.base()->content().size();
    const qsizetype larger = std::max({unchanged, change.proposed().content().size(), qsizetype(1)});
    for (const Hunk &hunk : change.hunks())
        unchanged -= change.baseLines().sliced(hunk.before.start, hunk.before.count).join().size();
    return std::min<int>(99, 100 * unchanged / larger);
}

class RenameFinder
{
public:
    explicit RenameFinder(const ChangeSet &changes)
        : m_changes(changes)
    {
        for (int file = 0; file < changes.size(); ++file) {
            if (hasContent(changes[file].before()) && !changes[file].after().exists())
                m_deleted.insert(file);
            else if (hasContent(changes[file].after()) && !changes[file].before().exists())
                m_created.append(file);
        }
    }

    QList<Rename> run()
    {
        pairEqualFiles();
        pairSimilarFiles();
        return m_renames;
    }

private:
    void pairEqualFiles()
    {
        QMultiHash<QByteArray, int> byContent;
        for (const int file : m_created.isEmpty() ? QSet<int>() : m_deleted)
            byContent.insert(m_changes[file].before().bytes, file);
        m_created.removeIf([&](int file) {
            QMap<int, int> scores;
            for (const int candidate : byContent.values(m_changes[file].after().bytes))
                scores.insert(candidate, 1);
            return pairWithBest(file, scores);
        });
    }

    void pairSimilarFiles()
    {
        QHash<QByteArray, QSet<int>> byLine;
        for (const int file : m_created.isEmpty() ? QSet<int>() : m_deleted) {
            for (const QByteArray &line : m_changes[file].baseLines())
                byLine[line].insert(file);
        }
        for (const int file : m_deleted.isEmpty() ? QList<int>() : m_created) {
            QMap<int, int> scores;
            for (const QByteArray &line : m_changes[file].proposedLines()) {
                const QSet<int> candidates = byLine.value(line);
                for (const int candidate : candidates.size() > maxFilesPerLine ? QSet<int>() : candidates)
                    scores[candidate] += line.size();
            }
            pairWithBest(file, scores);
        }
    }

    /// Of two candidates with equal scores, the one with the same file name wins.
    bool pairWithBest(int created, const QMap<int, int> &scores)
    {
        const FileChange &to = m_changes[created];
        QList<int> candidates = scores.keys();
        candidates.removeIf([this](int file) { return !m_deleted.contains(file); });
        if (candidates.isEmpty())
            return false;
        const int deleted = std::ranges::max(candidates, {}, [&](int file) {
            return std::pair(scores[file], fileNameOf(m_changes[file]) == fileNameOf(to));
        });
        const FileChange change(to.path(), m_changes[deleted].before(), to.after());
        const int similarity = similarityOf(change);
        if (similarity < minSimilarity)
            return false;
        m_deleted.remove(deleted);
        m_renames.append({deleted, created, similarity, change});
        return true;
    }

    const ChangeSet &m_changes;
    QSet<int> m_deleted;
    QList<int> m_created;
    QList<Rename> m_renames;
};

} // namespace

QList<Rename> findRenames(const ChangeSet &changes)
{
    return RenameFinder(changes).run();
}

} // namespace systole
