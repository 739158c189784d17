#pragma once

#include "core/review/CheckRunner.h"
#include "core/review/Committer.h"
#include "core/review/ReviewAssistant.h"
#include "core/session/MainAgent.h"

namespace systole {

/// Owns what a session offers in its reviews besides the decision, and the review of the working tree.
class ReviewTools : public QObject
{
    Q_OBJECT

public:
    ReviewTools(const SessionSetup &setup, MainAgent &agent);

    ReviewAssistant &assistant() { return m_assistant; }
    CheckRunner &checks() { return m_checks; }
    Committer &committer() { return m_committer; }

    QFuture<Result<ApprovalRequest>> reviewWorkingTree(const QString &base);
    QFuture<Result<QString>> findBaseBranch();
    /// Sends the comments on the working tree's review as a prompt, and closes the review.
    Result<void> sendComments(const QString &reviewId, const Decision &decision);
    QFuture<Result<QString>> proposeCommitMessage(const QString &offerId);

    void stop(request::StopReviewWork::Work work);
    void stopAll();

signals:
    void promptWritten(const QString &text);

private:
    ToolEnvironment m_tools;
    ReviewAssistant m_assistant;
    CheckRunner m_checks;
    Committer m_committer;
};

} // namespace systole
