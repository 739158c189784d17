#pragma once

#include "core/calls/Tool.h"

namespace systole {

struct EditCall {
    QString callId;
    QString path; ///< The resolved path, which has passed the permission checks.
    EditWork propose;
    std::function<bool(const QString &path)> isHidden; ///< See ReadOnlyContext::isHidden.
};

/// Applies consecutive edits in memory, and combines them into one ChangeSet. Construct it on the thread
/// pool.
class StagedEdits
{
public:
    /// The hunks of the ChangeSet that one call contributed to.
    struct Share {
        qsizetype file = 0; ///< An index into changes().
        QList<qsizetype> hunks;
        QString remark; ///< See Proposal::remark.
    };

    StagedEdits(const QList<EditCall> &calls, const WorkspaceView &workspace, SeenFiles seen);

    const ChangeSet &changes() const { return m_changes; }

    /// Returns the call's share or, if the call failed or changes nothing, the output that says so.
    const std::expected<Share, ToolOutput> &shareOf(qsizetype call) const { return m_shares[call]; }

    QList<Hunk> hunksOf(const Share &share) const;

private:
    ChangeSet m_changes;
    QList<std::expected<Share, ToolOutput>> m_shares;
};

} // namespace systole
