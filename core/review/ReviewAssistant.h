#pragma once

#include "core/agents/Subagent.h"
#include "core/protocol/ReviewResults.h"

namespace systole {

/// Does what a model can do for the user in a review: it explains a hunk, looks for faults, and writes a
/// commit message. It also puts the model's answers beside the user's comments.
class ReviewAssistant : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        Subagent::Parts agent;
        SideRequest::Parts side;
        /// Returns the conversation as a request to which a side question can be added.
        std::function<Result<ModelRequest>()> conversation;
        std::function<QueryConfig()> config;
    };

    explicit ReviewAssistant(Parts parts);

    QFuture<Result<void>> explain(const QString &reviewId, int file, int hunk);
    QFuture<Result<ModelReviewResult>> findFaults(const QString &reviewId);
    /// `examples` are the repository's latest messages.
    QFuture<Result<QString>> writeCommitMessage(const ChangeSet &changes, const QStringList &examples);

    /// Looks for answers to comments in a message of the conversation.
    void observe(const Message &message);

    void stopReviewer();
    /// Stops the work whose results would go into `record`.
    void stopWorkFor(const ReviewRecord &record);
    void stopAll();

private:
    QFuture<Result<QString>> ask(const QString &question, const ReviewRecord *record);
    qsizetype roomForDiff() const;
    Result<ModelReviewResult> store(const ReviewRequest &review, const ChangeSet &shown,
                                    const ToolOutput &report) const;

    Parts m_parts;
    Policy m_reviewerPolicy;
    LaterPtr<Subagent> m_reviewer;
    const ReviewRecord *m_reviewersRecord = nullptr;
    /// The side questions, by the record that will get their answers, if any.
    std::map<const ReviewRecord *, std::stop_source> m_questions;
};

} // namespace systole
