#pragma once

#include "core/changes/Diff.h"
#include "core/changes/FileState.h"
#include "core/changes/TextFile.h"
#include "core/conversation/Message.h"
#include <QMap>

namespace systole {

/// A hunk on its own: new lines, and which lines of a file they replace.
struct Splice {
    LineRange replaced;
    QByteArrayList lines;
    bool operator==(const Splice &) const = default;
};

/// A change to one file, split into hunks that can be taken one by one. Immutable and cheap to copy.
class FileChange
{
public:
    FileChange() = default;
    /// Compares the two, so keep it off the GUI thread. No `base` means a new file.
    FileChange(const QString &path, const std::optional<TextFile> &base, const TextFile &proposed);
    /// Any change at all. What is no text counts as an empty file in base() and proposed().
    FileChange(const QString &path, const FileState &before, const FileState &after);

    /// With a hunk for each of `splices`, which are in order, and encoded as `like` is.
    FileChange(const QString &path, const std::optional<TextFile> &base, const QList<Splice> &splices,
               const TextFile &like);

    /// Absolute, with symlinks resolved.
    const QString &path() const { return m_path; }
    const FileState &before() const { return m_before; }
    const FileState &after() const { return m_after; }
    const std::optional<TextFile> &base() const { return m_base; }
    const TextFile &proposed() const { return m_proposed; }

    const QByteArrayList &baseLines() const { return m_baseLines; }
    const QByteArrayList &proposedLines() const { return m_proposedLines; }
    const QByteArrayList &linesOn(Side side) const
    {
        return side == Side::Before ? m_baseLines : m_proposedLines;
    }

    /// A change that no line shows, such as an empty new file or another mode, is one hunk without lines.
    const QList<Hunk> &hunks() const { return m_hunks; }

    Splice spliceOf(qsizetype hunk) const;

    /// Whether it makes or changes a text file, and its lines say all that there is to say.
    bool isPlainEdit() const;

    /// Whether it only makes or removes a folder.
    bool concernsOnlyAFolder() const;

    /// The file with only the hunks whose entry in `accepted` is set.
    TextFile withHunks(const QList<bool> &accepted) const;
    /// The same for any change. A new mode comes with any hunk.
    FileState stateWith(const QList<bool> &accepted) const;

    /// Returns the change with other new lines for the hunks that `rewrites` names.
    FileChange withRewrites(const QMap<int, QByteArrayList> &rewrites) const;
    /// Returns the change split into `hunks`, or nothing if they do not lead from its base to its proposal.
    std::optional<FileChange> splitInto(const QList<Hunk> &hunks) const;
    FileChange withModes(std::optional<int> before, std::optional<int> after) const;

private:
    void compare();

    QString m_path;
    FileState m_before;
    FileState m_after;
    std::optional<TextFile> m_base;
    TextFile m_proposed;
    QByteArrayList m_baseLines;
    QByteArrayList m_proposedLines;
    QList<Hunk> m_hunks;
};

/// Changes that are decided on together, and applied all or not at all.
using ChangeSet = QList<FileChange>;

/// For each file of a ChangeSet, for each of its hunks: whether it is accepted.
using HunkSelection = QList<QList<bool>>;

/// Takes out, and gives, the changes that only make or remove a folder around others.
ChangeSet takeImpliedFolders(ChangeSet &changes);
/// Those of `folders` that hold any of `changes`.
ChangeSet foldersAround(const ChangeSet &changes, const ChangeSet &folders);
/// First what goes, from the inside out; then what comes, from the outside in.
bool isWrittenBefore(const QString &path, const FileState &after, const QString &otherPath,
                     const FileState &otherAfter);
ChangeSet inWritingOrder(ChangeSet changes);

HunkSelection selectEveryHunk(const ChangeSet &changes, bool accepted);

inline LineCounts &operator+=(LineCounts &counts, const Hunk &hunk)
{
    counts.added += hunk.after.count;
    counts.removed += hunk.before.count;
    return counts;
}

LineCounts countLines(const QList<Hunk> &hunks);
LineCounts countLines(const ChangeSet &changes);
int countHunks(const ChangeSet &changes);

} // namespace systole
