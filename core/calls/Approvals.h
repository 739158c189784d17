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

    /// The files that keep the user's work on each kind of review. Without one, that work lasts only as long
    /// as this object.
    struct RecordFiles {
        QString calls;
        QString draft;
        QString workingTree;
    };

    explicit Approvals(const RecordFiles &files = {});

    /// Queues a tool call's question. See ApprovalRequest::asker.
    Pending ask(const ApprovalRequest::Subject &subject, const QString &asker = {});

    /// Opens a review of the draft or of the working tree, replacing any earlier one of its kind. The review
    /// bypasses the queue, because the user asked for it. It stays open until withdraw(), because applying
    /// it may fail.
    ApprovalRequest openReview(const ReviewRequest &review);
    bool isDraftReview(const QString &id) const { return m_draftReview && m_draftReview->id == id; }
    bool isWorkingTreeReview(const QString &id) const
    {
        return m_workingTreeReview && m_workingTreeReview->id == id;
    }
    /// Returns an open review, with the user's work on it so far.
    Result<ReviewRequest> reviewWithId(const QString &id);

    /// Replaces a review's changes after one of its files was saved outside Systole.
    void revise(const QString &id, const ReviewRequest &review);
    /// Closes a question without an answer. Does nothing if the question is no longer open.
    void withdraw(const QString &id);

    /// Validates `answer`. If the question came from a tool call, also hands the decision to that call.
    Result<Decision> decide(const Answer &answer);
    /// Works like decide(), but leaves the question open.
    Result<Decision> validate(const Answer &answer);

    /// Stores a step of the user's work on an open review.
    Result<void> saveProgress(const QString &id, int revision, ProgressUpdate update);
    /// Returns the work on the draft's reviews. Only the caller knows when an apply has succeeded.
    ReviewRecord &draftRecord() { return m_draftRecord; }
    ReviewRecord &recordFor(const ReviewRequest &review);

    /// Stores threads that a model has begun on `review`, which need not be open any more.
    Result<void> addComments(const ReviewRequest &review, const QList<LineComment> &comments);
    /// Adds the model's answers to the threads with these numbers.
    void addAnswers(const QMap<int, QString> &answers);

signals:
    void eventEmitted(const systole::ToolEvent &event);

private:
    struct Queued {
        ApprovalRequest question;
        Promise<Decision> decision;
    };

    QString nextId();
    ReviewRequest completed(ReviewRequest review);
    /// Returns the questions that the user can answer now.
    QList<ApprovalRequest *> shownQuestions();
    Result<ApprovalRequest *> shownQuestion(const QString &id);
    void reportComments(const ReviewRecord &record);
    qsizetype positionOf(const QString &id) const;
    void close(qsizetype position, const Decision &decision);

    QList<Queued> m_queue; ///< Only the first question is shown.
    std::optional<ApprovalRequest> m_draftReview;
    std::optional<ApprovalRequest> m_workingTreeReview;
    ReviewRecord m_callsRecord;
    ReviewRecord m_draftRecord;
    ReviewRecord m_workingTreeRecord;
    QSet<QString> m_begunReviews; ///< The ids of the reviews for which progress has been saved.
    int m_count = 0;
};

} // namespace systole
