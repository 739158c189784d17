#pragma once

#include "core/calls/Tool.h"

namespace systole {

struct EditCall {
    QString callId;
    QString path; ///< Resolved and permitted.
    EditWork propose;
};

/// Consecutive edits, played in memory into one ChangeSet. Make it on the pool.
class StagedEdits
{
public:
    /// One call's part in the ChangeSet.
    struct Share {
        qsizetype file = 0;
        QList<qsizetype> hunks;
        QString remark;
    };

    StagedEdits(const QList<EditCall> &calls, const WorkspaceView &workspace, SeenFiles seen);

    const ChangeSet &changes() const { return m_changes; }

    /// Why the call has no part, if so: it failed, or it changes nothing.
    const std::expected<Share, ToolOutput> &shareOf(qsizetype call) const { return m_shares[call]; }

    QList<Hunk> hunksOf(const Share &share) const;

private:
    ChangeSet m_changes;
    QList<std::expected<Share, ToolOutput>> m_shares;
};

} // namespace systole
