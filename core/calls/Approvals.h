#pragma once

#include "core/base/Async.h"
#include "core/calls/Decision.h"
#include "core/calls/ReviewRecord.h"
#include "core/protocol/ToolEvent.h"

namespace systole {

/// Holds the open questions of a session and its subagents, shows them one at a time, and checks each answer.
class Approvals : public QObject
{
    Q_OBJECT

public:
    struct Pending {
        QString id;
        QFuture<Decision> decision; ///< A question that is withdrawn is treated as refused.
    };

    /// The files keep the user's work on the reviews of tool calls and of the draft. Without them, that work
    /// lasts only as long as this object.
    explicit Approvals(const QString &callsRecord = {}, const QString &draftRecord = {});

    /// Queues a tool call's question. `subagent` is the task of the subagent that asks, if any.
    Pending ask(const ApprovalRequest::Subject &subject, const QString &subagent = {});

    /// Opens the review of the draft, replacing any earlier draft review. The review bypasses the queue,
    /// because the user asked for it. It stays open until withdraw(), because applying it may fail.
    ApprovalRequest openDraftReview(const ReviewRequest &review);
    bool isDraftReview(const QString &id) const { return m_draftReview && m_draftReview->id == id; }

    /// Replaces a review's changes after one of its files was saved outside Systole.
    void revise(const QString &id, const ReviewRequest &review);
    /// Closes a question without an answer. Does nothing if the question is no longer open.
    void withdraw(const QString &id);

    /// Validates `answer`. If the question came from a tool call, also hands the decision to that call.
    Result<Decision> decide(const Answer &answer);

    /// Stores a step of the user's work on an open review.
    Result<void> saveProgress(const QString &id, int revision, ProgressUpdate update);
    /// Returns the work on the draft's reviews. Only the caller knows when an apply has succeeded.
    ReviewRecord &draftRecord() { return m_draftRecord; }

signals:
    void eventEmitted(const systole::ToolEvent &event);

private:
    struct Queued {
        ApprovalRequest question;
        Promise<Decision> decision;
    };

    QString nextId();
    qsizetype positionOf(const QString &id) const;
    void close(qsizetype position, const Decision &decision);

    QList<Queued> m_queue; ///< Only the first question is shown.
    std::optional<ApprovalRequest> m_draftReview;
    ReviewRecord m_callsRecord;
    ReviewRecord m_draftRecord;
    QSet<QString> m_begunReviews; ///< The ids of the reviews for which progress has been saved.
    int m_count = 0;
};

} // namespace systole
