#pragma once

#include "core/calls/Decision.h"
#include "core/calls/StagedEdits.h"
#include "core/protocol/Approval.h"

#include <QCoreApplication>

namespace systole {

/// Builds the tool results that tell the model which of its edits were applied, rejected or rewritten. It
/// diffs files, so use it on the thread pool.
class EditReport
{
    Q_DECLARE_TR_FUNCTIONS(EditReport)

public:
    /// `written` holds the part of `decision.reviewed` that was actually applied.
    EditReport(const ChangeSet &proposals, const Decision &decision, const ChangeSet &written,
               const QString &root);

    /// Returns the outcome of one call's hunks, with an excerpt of the affected lines as they now read.
    ToolOutput of(const StagedEdits::Share &share) const;

    /// Returns the report text for each file that was not accepted exactly as proposed. The text for a file
    /// in `secret` quotes no lines.
    QStringList corrections(const QStringList &secret) const;

    /// Returns the user's note, followed by each line comment with its file and current line number.
    QString userNote() const;

    /// Returns the place and the user's text of each hunk that they rewrote, except in the files in `secret`.
    QStringList rewrites(const QStringList &secret) const;

    /// Returns the files with a hunk that the user both rewrote and accepted.
    QStringList rewrittenPaths() const;

private:
    bool isAccepted(qsizetype file, qsizetype hunk) const;
    QByteArray contentNow(const FileChange &change) const;

    ChangeSet m_proposals;
    Decision m_decision;
    ChangeSet m_written;
    QString m_root;
    HunkSelection m_rewritten; ///< The hunks that the user both rewrote and accepted.
};

} // namespace systole
