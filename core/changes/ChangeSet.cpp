#include "core/changes/ChangeSet.h"

namespace systole {
namespace {

QStringList sortedPaths(const ChangeSet &changes)
{
    QStringList paths;
    std::ranges::transform(changes, std::back_inserter(paths), &FileChange::path);
    paths.sort();
    return paths;
}

bool holdsAny(const QString &folder, const QStringList &sortedPaths)
{
    const QString prefix = folder + u'/';
    const auto next = std::ranges::lower_bound(sortedPaths, prefix);
    return next != sortedPaths.end() && next->startsWith(prefix);
}

} // namespace

FileChange::FileChange(const QString &path, const std::optional<TextFile> &base, const TextFile &proposed)
    : m_path(path)
    , m_before(base ? FileState::file(base->encode()) : FileState())
    , m_after(FileState::file(proposed.encode()))
    , m_base(base)
    , m_proposed(proposed)
{
    compare();
}

FileChange::FileChange(const QString &path, const FileState &before, const FileState &after)
    : m_path(path)
    , m_before(before)
    , m_after(after)
{
    const auto base = TextFile::decode(before.bytes);
    const auto proposed = TextFile::decode(after.bytes);
    if (before.exists())
        m_base = base && proposed ? *base : TextFile();
    if (base && proposed)
        m_proposed = *proposed;
    compare();
}

FileChange::FileChange(const QString &path, const std::optional<TextFile> &base, const QList<Splice> &splices,
                       const TextFile &like)
    : m_path(path)
    , m_before(base ? FileState::file(base->encode()) : FileState())
    , m_base(base)
{
    const QByteArrayList before = splitLines(base.value_or(TextFile()).content());
    QByteArrayList after;
    int next = 0;
    for (const Splice &splice : splices) {
        after += before.sliced(next, splice.replaced.start - next);
        m_hunks.append({splice.replaced, {int(after.size()), int(splice.lines.size())}});
        after += splice.lines;
        next = splice.replaced.end();
    }
    after += before.sliced(next);
    m_proposed = like.withContent(after.join());
    m_after = FileState::file(m_proposed.encode());
    std::call_once(m_lines->splitting, [&] {
        m_lines->base = before;
        m_lines->proposed = after;
    });
}

const QByteArrayList &FileChange::linesOn(Side side) const
{
    std::call_once(m_lines->splitting, [this] {
        m_lines->base = splitLines(m_base ? m_base->content() : QByteArray());
        m_lines->proposed = splitLines(m_proposed.content());
    });
    return side == Side::Before ? m_lines->base : m_lines->proposed;
}

Splice FileChange::spliceOf(qsizetype hunk) const
{
    const auto &[before, after] = m_hunks[hunk];
    return {before, proposedLines().sliced(after.start, after.count)};
}

void FileChange::compare()
{
    const QByteArray baseContent = m_base ? m_base->content() : QByteArray();
    // Splitting a large file takes too long to leave it to the GUI thread.
    if (constexpr qsizetype largeBytes = 256 << 10;
        baseContent.size() + m_proposed.content().size() > largeBytes)
        baseLines();
    m_hunks = diffLines(baseContent, m_proposed.content());
    if (m_hunks.isEmpty() && !m_before.matches(m_after))
        m_hunks.append(Hunk());
}

bool FileChange::isPlainEdit() const
{
    const bool isText = m_after.bytes.isEmpty()
        ? m_before.bytes.isEmpty() || (m_base && !m_base->content().isEmpty())
        : !m_proposed.content().isEmpty();
    return isText && m_after.kind == FileState::Kind::File
        && (!m_before.exists() || (m_before.kind == m_after.kind && m_hunks != QList{Hunk()}))
        && (!m_before.mode || !m_after.mode || m_before.mode == m_after.mode);
}

bool FileChange::concernsOnlyAFolder() const
{
    return m_before.exists() != m_after.exists()
        && (m_before.kind == FileState::Kind::Folder || m_after.kind == FileState::Kind::Folder);
}

TextFile FileChange::withHunks(const QList<bool> &accepted) const
{
    QByteArray content;
    int next = 0;
    for (qsizetype index = 0; index < m_hunks.size(); ++index) {
        if (!accepted.value(index))
            continue;
        const Hunk &hunk = m_hunks[index];
        content += baseLines().sliced(next, hunk.before.start - next).join();
        content += proposedLines().sliced(hunk.after.start, hunk.after.count).join();
        next = hunk.before.end();
    }
    return m_proposed.withContent(content + baseLines().sliced(next).join());
}

FileState FileChange::stateWith(const QList<bool> &accepted) const
{
    if (!accepted.contains(true))
        return m_before;
    if (accepted.count(true) == m_hunks.size() || m_after.kind != FileState::Kind::File)
        return m_after;
    return {m_after.kind, withHunks(accepted).encode(), m_after.mode};
}

FileChange FileChange::withRewrites(const QMap<int, QByteArrayList> &rewrites) const
{
    if (rewrites.isEmpty())
        return *this;
    QList<Splice> splices;
    for (int hunk = 0; hunk < m_hunks.size(); ++hunk) {
        const Splice splice = spliceOf(hunk);
        splices.append({splice.replaced, rewrites.value(hunk, splice.lines)});
    }
    return FileChange(m_path, m_base, splices, m_proposed).withModes(m_before.mode, m_after.mode);
}

std::optional<FileChange> FileChange::splitInto(const QList<Hunk> &hunks) const
{
    const auto fits = [](const LineRange &range, int earliest, const QByteArrayList &lines) {
        return range.start >= earliest && range.count >= 0 && range.count <= lines.size() - range.start;
    };
    Hunk previous;
    for (const Hunk &hunk : hunks) {
        if (!fits(hunk.before, previous.before.end(), baseLines())
            || !fits(hunk.after, previous.after.end(), proposedLines()))
            return std::nullopt;
        previous = hunk;
    }
    FileChange split = *this;
    split.m_hunks = hunks;
    if (split.withHunks(QList<bool>(hunks.size(), true)).content() != m_proposed.content())
        return std::nullopt;
    return split;
}

FileChange FileChange::withModes(std::optional<int> before, std::optional<int> after) const
{
    FileChange copy = *this;
    copy.m_before.mode = m_before.exists() ? before : std::nullopt;
    copy.m_after.mode = after;
    return copy;
}

ChangeSet takeImpliedFolders(ChangeSet &changes)
{
    const QStringList paths = sortedPaths(changes);
    const auto isImplied = [&paths](const FileChange &change) {
        return change.concernsOnlyAFolder() && holdsAny(change.path(), paths);
    };
    ChangeSet folders;
    std::ranges::copy_if(std::as_const(changes), std::back_inserter(folders), isImplied);
    changes.removeIf(isImplied);
    return folders;
}

ChangeSet foldersAround(const ChangeSet &changes, const ChangeSet &folders)
{
    ChangeSet around = folders;
    around.removeIf(
        [paths = sortedPaths(changes)](const FileChange &folder) { return !holdsAny(folder.path(), paths); });
    return around;
}

bool isWrittenBefore(const QString &path, const FileState &after, const QString &otherPath,
                     const FileState &otherAfter)
{
    if (after.exists() != otherAfter.exists())
        return otherAfter.exists();
    return after.exists() ? path < otherPath : otherPath < path;
}

ChangeSet inWritingOrder(ChangeSet changes)
{
    std::ranges::sort(changes, [](const FileChange &one, const FileChange &other) {
        return isWrittenBefore(one.path(), one.after(), other.path(), other.after());
    });
    return changes;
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
