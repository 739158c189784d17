#pragma once

#include "core/changes/ChangeSet.h"

#include <QCoreApplication>

namespace systole {

/// Converts a hunk's new lines to text that the user can edit, and converts the edited text back to the
/// file's bytes. Error messages are written for the user.
class HunkText
{
    Q_DECLARE_TR_FUNCTIONS(HunkText)

public:
    /// Fails with TooLarge if the hunk is large enough to stall a text editor widget.
    static Result<HunkText> of(const FileChange &change, int hunk);

    /// Returns the new lines with LF line endings. Each character or byte that a text editor widget would not
    /// preserve is replaced by a placeholder.
    QString text() const;

    /// Converts `edited` back to lines of the file, with the file's line endings.
    Result<QByteArrayList> linesFor(QString edited) const;

private:
    HunkText(const FileChange &change, int hunk);

    QByteArray view() const;
    QString fragileCharacters() const;
    bool needsLastLineEnd() const;

    FileChange m_change;
    Hunk m_hunk;
    bool m_isUtf8;
};

} // namespace systole
