#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

/// A save that turns all line ends from LF to CRLF, or back. New lines then follow it.
class LineEndChange
{
public:
    LineEndChange(const std::optional<TextFile> &former, const std::optional<TextFile> &current);

    QByteArrayList appliedTo(QByteArrayList lines) const;

private:
    QByteArray m_from;
    QByteArray m_to;
};

struct Rebased {
    FileChange change;
    QList<bool> collisions; ///< For each hunk: its own lines were changed, and taking it would replace that.
};

/// Moves each hunk of `change` to its place in `current`, the file as it has since been saved. The hunks keep
/// their number and the text of their new lines.
Rebased rebase(const FileChange &change, const std::optional<TextFile> &current);

} // namespace systole
