#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// Detects that a save converted all of a file's line endings from LF to CRLF or back, and applies that
/// conversion to new lines.
class LineEndChange
{
public:
    LineEndChange(const std::optional<TextFile> &former, const std::optional<TextFile> &current);

    QByteArrayList appliedTo(QByteArrayList lines) const;

private:
    QByteArray m_from;
    QByteArray m_to;
};

/// Splits each hunk that adds as many lines as it removes, as when a block is indented, into one-line hunks.
QList<Hunk> lineByLine(const QList<Hunk> &hunks);

struct Rebased {
    FileChange change;
    /// For each hunk, true if the save changed the hunk's lines, so that accepting the hunk would overwrite
    /// the saved change.
    QList<bool> collisions;
};

/// Moves each hunk of `change` to its position in `current`, a version of the file that was saved later. Each
/// hunk keeps its index and the text of its new lines.
Rebased rebase(const FileChange &change, const std::optional<TextFile> &current);

/// Makes the change from the bytes `from` to the bytes `to` in `target`. Returns nullopt if it collides with
/// the differences between `from` and `target`. Unlike in a merge, changes to adjacent lines do not collide.
std::optional<QByteArray> replayChange(const QByteArray &from, const QByteArray &to,
                                       const QByteArray &target);

/// Returns `base` with those changes of `wanted` that leave alone the lines in which `other` differs from
/// `base`.
QByteArray withChangesBeside(const QByteArray &base, const QByteArray &wanted, const QByteArray &other);

} // namespace systole
