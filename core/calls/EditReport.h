#pragma once

#include "core/calls/StagedEdits.h"
#include "core/protocol/Approval.h"

#include "core/calls/Decision.h"
#include <QCoreApplication>

namespace systole {

/// Tells the model what became of its edits. It compares files, so use it on the pool.
class EditReport
{
    Q_DECLARE_TR_FUNCTIONS(EditReport)

public:
    /// `written` is what was applied of what the decision names as reviewed.
    EditReport(const ChangeSet &proposals, const Decision &decision, const ChangeSet &written,
               const QString &root);

    /// What became of one call's share, and how those lines now stand.
    ToolOutput of(const StagedEdits::Share &share) const;

    /// The same for each file that was not taken just as it was proposed. Of the `secret` ones, no line is
    /// shown.
    QStringList corrections(const QStringList &secret) const;

    /// The note, and each comment with the place that its line now has.
    QString userNote() const;

    QStringList rewrittenPaths() const;

private:
    bool isAccepted(qsizetype file, qsizetype hunk) const;
    QByteArray contentNow(const FileChange &change) const;

    ChangeSet m_proposals;
    Decision m_decision;
    ChangeSet m_written;
    QString m_root;
    HunkSelection m_rewritten; ///< And accepted.
};

} // namespace systole
