#include "ui/review/MovedBlocks.h"

#include <set>

namespace systole {
namespace {

constexpr int minLines = 3;
constexpr qsizetype minBytes = 40;
constexpr qsizetype maxCandidates = 8;

struct RemovedLine {
    int file = 0;
    int hunk = 0;
    int line = 0;
};

class MoveFinder
{
    Q_DECLARE_TR_FUNCTIONS(DiffView)

public:
    explicit MoveFinder(const QList<DiffFile> &files)
        : moves(files.size())
        , m_files(files)
    {
        forEachHunk([this](int file, int hunk) {
            const LineRange &removed = m_files[file].change.hunks()[hunk].before;
            for (int line = removed.start; line < removed.end(); ++line) {
                if (QList<RemovedLine> &places = m_removed[lineAt(file, Side::Before, line).trimmed()];
                    places.size() < maxCandidates)
                    places.append({file, hunk, line});
            }
        });
        m_removed.remove({});
        forEachHunk([this](int file, int hunk) {
            const LineRange &added = m_files[file].change.hunks()[hunk].after;
            for (int line = added.start; line < added.end();)
                line += std::max(1, takeBlockAt(file, hunk, line));
        });
    }

    QList<QList<MovedLines>> moves;

private:
    void forEachHunk(const std::function<void(int, int)> &visit) const
    {
        for (int file = 0; file < m_files.size(); ++file) {
            for (int hunk = 0; !m_files[file].isLeftOut && hunk < m_files[file].change.hunks().size(); ++hunk)
                visit(file, hunk);
        }
    }

    const QByteArray &lineAt(int file, Side side, int line) const
    {
        return m_files[file].change.linesOn(side)[line];
    }

    int lengthOfMatch(const RemovedLine &from, int file, int hunk, int line) const
    {
        const int limit = std::min(m_files[from.file].change.hunks()[from.hunk].before.end() - from.line,
                                   m_files[file].change.hunks()[hunk].after.end() - line);
        int length = 0;
        while (length < limit && !m_taken.contains({from.file, from.line + length})
               && lineAt(from.file, Side::Before, from.line + length).trimmed()
                   == lineAt(file, Side::After, line + length).trimmed())
            ++length;
        return length;
    }

    /// Returns the length of the moved block that begins at this added line, or 0.
    int takeBlockAt(int file, int hunk, int line)
    {
        RemovedLine from;
        int length = 0;
        for (const RemovedLine &candidate : m_removed.value(lineAt(file, Side::After, line).trimmed())) {
            const bool isSameHunk = candidate.file == file && candidate.hunk == hunk;
            if (const int matched = isSameHunk ? 0 : lengthOfMatch(candidate, file, hunk, line);
                matched > length)
                std::tie(from, length) = std::pair(candidate, matched);
        }
        const QByteArrayList added = m_files[file].change.proposedLines().sliced(line, length);
        if (length < minLines || added.join().simplified().size() < minBytes)
            return 0;

        for (int offset = 0; offset < length; ++offset)
            m_taken.insert({from.file, from.line + offset});
        const auto placeOf = [&](int other, int start) {
            return from.file == file
                ? tr("line %1").arg(start + 1)
                : QStringLiteral("%1:%2").arg(m_files[other].name, QString::number(start + 1));
        };
        const bool isEqual = added == m_files[from.file].change.baseLines().sliced(from.line, length);
        moves[from.file].append(
            {Side::Before, {from.line, length}, tr("moved to %1").arg(placeOf(file, line))});
        moves[file].append({Side::After,
                            {line, length},
                            (isEqual ? tr("moved from %1") : tr("moved from %1, with other white space"))
                                .arg(placeOf(from.file, from.line))});
        return length;
    }

    const QList<DiffFile> &m_files;
    QHash<QByteArray, QList<RemovedLine>> m_removed;
    std::set<std::pair<int, int>> m_taken; ///< The removed lines that belong to a move, by file and line.
};

} // namespace

QList<QList<MovedLines>> findMovedBlocks(const QList<DiffFile> &files)
{
    return MoveFinder(files).moves;
}

} // namespace systole
