#include "core/workspace/ChangeSet.h"

namespace systole {

FileChange::FileChange(const QString &path, const std::optional<TextFile> &base, const TextFile &proposed)
    : m_path(path)
    , m_base(base)
    , m_proposed(proposed)
    , m_proposedLines(splitLines(proposed.content()))
{
    const QByteArray baseContent = base ? base->content() : QByteArray();
    m_baseLines = splitLines(baseContent);
    m_hunks = diffLines(baseContent, proposed.content());
    if (!base && m_hunks.isEmpty())
        m_hunks.append(Hunk());
}

TextFile FileChange::withHunks(const QList<bool> &accepted) const
{
    QByteArray content;
    int next = 0;
    for (qsizetype index = 0; index < m_hunks.size(); ++index) {
        if (!accepted.value(index))
            continue;
        const Hunk &hunk = m_hunks[index];
        content += m_baseLines.sliced(next, hunk.before.start - next).join();
        content += m_proposedLines.sliced(hunk.after.start, hunk.after.count).join();
        next = hunk.before.end();
    }
    return m_proposed.withContent(content + m_baseLines.sliced(next).join());
}

HunkSelection selectEveryHunk(const ChangeSet &changes, bool accepted)
{
    HunkSelection selection;
    for (const FileChange &change : changes)
        selection.append(QList<bool>(change.hunks().size(), accepted));
    return selection;
}

LineCounts countLines(const QList<Hunk> &hunks)
{
    LineCounts counts;
    for (const Hunk &hunk : hunks)
        counts += hunk;
    return counts;
}

LineCounts countLines(const ChangeSet &changes)
{
    LineCounts counts;
    for (const FileChange &change : changes) {
        for (const Hunk &hunk : change.hunks())
            counts += hunk;
    }
    return counts;
}

int countHunks(const ChangeSet &changes)
{
    int count = 0;
    for (const FileChange &change : changes)
        count += change.hunks().size();
    return count;
}

} // namespace systole
