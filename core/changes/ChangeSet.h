#pragma once

#include "core/changes/Diff.h"
#include "core/changes/FileState.h"
#include "core/changes/TextFile.h"
#include "core/conversation/Message.h"

#include <QMap>

#include <mutex>

namespace systole {

/// A self-contained hunk: a range of lines in a file, and the new lines that replace the range.
struct Splice {
    LineRange replaced;
    QByteArrayList lines;
    bool operator==(const Splice &) const = default;
};

/// A change to one file, split into hunks that can be accepted individually. Immutable and cheap to copy.
class FileChange
{
public:
    FileChange() = default;
    /// Diffs `base` against `proposed`, so do not call this on the GUI thread. A new file has no `base`.
    FileChange(const QString &path, const std::optional<TextFile> &base, const TextFile &proposed);
    /// Describes a change of any kind. Non-text content appears as an empty file in base() and proposed().
    FileChange(const QString &path, const FileState &before, const FileState &after);

    /// Creates one hunk for each of `splices`, which must be in order. The result has the encoding of `like`.
    FileChange(const QString &path, const std::optional<TextFile> &base, const QList<Splice> &splices,
               const TextFile &like);

    /// Returns the absolute path, with symlinks resolved.
    const QString &path() const { return m_path; }
    const FileState &before() const { return m_before; }
    const FileState &after() const { return m_after; }
    /// Returns before() as text, or nullopt if the path did not exist. proposed() is after() as text.
    const std::optional<TextFile> &base() const { return m_base; }
    const TextFile &proposed() const { return m_proposed; }

    const QByteArrayList &baseLines() const { return linesOn(Side::Before); }
    const QByteArrayList &proposedLines() const { return linesOn(Side::After); }
    const QByteArrayList &linesOn(Side side) const;

    /// Returns the hunks. A change that affects no line, such as a new empty file or a mode change, has one
    /// hunk without lines.
    const QList<Hunk> &hunks() const { return m_hunks; }

    Splice spliceOf(qsizetype hunk) const;

    /// Returns true if the change creates or edits a text file, and its lines describe the change completely.
    bool isPlainEdit() const;

    /// Returns true if the change only creates or removes a folder.
    bool concernsOnlyAFolder() const;

    /// Returns the base file with only the hunks applied whose entry in `accepted` is true.
    TextFile withHunks(const QList<bool> &accepted) const;
    /// Works like withHunks() for any kind of change. Accepting any hunk also applies the new mode.
    FileState stateWith(const QList<bool> &accepted) const;

    /// Returns a copy in which the hunks indexed by `rewrites` have their new lines replaced.
    FileChange withRewrites(const QMap<int, QByteArrayList> &rewrites) const;
    /// Returns a copy that is split into `hunks`, or nullopt if `hunks` do not turn base() into proposed().
    std::optional<FileChange> splitInto(const QList<Hunk> &hunks) const;
    /// Returns a copy with these permission bits in before() and after(). See FileState::mode.
    FileChange withModes(std::optional<int> before, std::optional<int> after) const;

private:
    /// The lines take several times the memory of the text, and applying a change does not need them. So they
    /// are split on first use, once for all copies.
    struct Lines {
        std::once_flag splitting;
        QByteArrayList base;
        QByteArrayList proposed;
    };

    void compare();

    QString m_path;
    FileState m_before;
    FileState m_after;
    std::optional<TextFile> m_base;
    TextFile m_proposed;
    std::shared_ptr<Lines> m_lines = std::make_shared<Lines>();
    QList<Hunk> m_hunks;
};

/// A list of changes that are reviewed together and applied atomically.
using ChangeSet = QList<FileChange>;

/// Records which hunks of a ChangeSet are accepted, indexed by file and then by hunk.
using HunkSelection = QList<QList<bool>>;

/// Removes and returns the changes that only create or remove a folder that contains other changes.
ChangeSet takeImpliedFolders(ChangeSet &changes);
/// Returns the entries of `folders` that contain any of `changes`.
ChangeSet foldersAround(const ChangeSet &changes, const ChangeSet &folders);
/// Defines the order of writes: first deletions, innermost first, then all other writes, outermost first.
bool isWrittenBefore(const QString &path, const FileState &after, const QString &otherPath,
                     const FileState &otherAfter);
ChangeSet inWritingOrder(ChangeSet changes);

/// Returns a selection in which every hunk has the value `accepted`.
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
