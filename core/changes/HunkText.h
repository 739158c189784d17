#pragma once

#include "core/changes/ChangeSet.h"

#include <QCoreApplication>

namespace systole {

/// A hunk's new lines as text for the user to edit, and the way back to the file's own bytes. Errors are
/// written for the user.
class HunkText
{
    Q_DECLARE_TR_FUNCTIONS(HunkText)

public:
    /// Fails with TooLarge for more than a text box takes without a stall.
    static Result<HunkText> of(const FileChange &change, int hunk);

    /// With plain line ends, and a stand-in for each character or byte that a text box would not give back.
    QString text() const;

    /// The lines that `edited` stands for, with the file's line ends.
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
