#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// Restores the files, the conversation or both to an earlier point. Each rewind adds a rewind point of its
/// own, so that it can be undone.
class Rewinder : public QObject
{
    Q_OBJECT

public:
    /// `project` gives access to the real files, even while `tools` work on a draft.
    Rewinder(Transcript &transcript, Workspace &project, const ToolEnvironment &tools);

    /// Returns the rewind points of the current conversation, oldest first.
    QList<RewindPoint> points() const;

    /// Works out what a rewind would do to the files, and keeps that plan for rewind(). With `withJobs`,
    /// changes that somebody else may have made start out selected too.
    QFuture<Result<RewindPlan>> plan(const QString &pointId, bool withJobs);
    void forgetPlan() { m_plan.reset(); }

    /// Performs the rewind. If the files cannot be written, the conversation does not change either.
    QFuture<Result<void>> rewind(const request::RewindTo &wanted);
    /// Reverts one hunk of a change that was applied.
    QFuture<Result<void>> revert(const FileChange &change, int hunk);

signals:
    /// Emitted after a rewind, and after revert() with an empty `point`. `returnsPrompt` is copied from
    /// request::RewindTo.
    void rewound(const systole::Rewound &event, const systole::RewindPoint &point, bool returnsPrompt);

private:
    struct KeptPlan {
        QString pointId;
        RewindPlan plan;
    };

    Result<ChangeSet> selectedChanges(const request::RewindTo &wanted) const;
    QFuture<Result<void>> write(const ChangeSet &changes, Workspace &workspace,
                                const request::RewindTo &wanted, const RewindPoint &point);
    void record(const QString &id, const ChangeSet &changes, const request::RewindTo &wanted,
                const RewindPoint &point);

    Transcript &m_transcript;
    Workspace &m_project;
    ToolEnvironment m_tools;
    std::optional<KeptPlan> m_plan;
    std::optional<Activity::Token> m_token;
};

} // namespace systole
