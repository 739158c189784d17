#include "core/session/ReviewTools.h"

#include "core/calls/EditReport.h"
#include "core/review/WorkingTreeChanges.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

ReviewTools::ReviewTools(const SessionSetup &setup, MainAgent &agent)
    : m_tools(agent.tools())
    , m_assistant({agent.subagentParts(), agent.sideParts(), [&agent] { return agent.sideConversation(); },
                   [&agent] { return agent.config(); }})
    , m_checks({setup.locations, agent.transcript(), m_tools})
    , m_committer(m_tools)
{
    connect(&agent, &MainAgent::eventEmitted, this, [this](const EventData &event) {
        if (const auto *recorded = std::get_if<MessageRecorded>(&event))
            m_assistant.observe(*recorded->message);
    });
}

QFuture<Result<ApprovalRequest>> ReviewTools::reviewWorkingTree(const QString &base)
{
    return mapFuture(QtConcurrent::run(&m_tools.pool, readWorkingTreeChanges, m_tools.workspace.root(), base),
                     this, [this](const Result<ReviewRequest> &review) -> Result<ApprovalRequest> {
                         return review ? Result<ApprovalRequest>(m_tools.approvals.openReview(*review))
                                       : fail(review);
                     });
}

QFuture<Result<QString>> ReviewTools::findBaseBranch()
{
    return QtConcurrent::run(&m_tools.pool, systole::findBaseBranch, m_tools.workspace.root());
}

Result<void> ReviewTools::sendComments(const QString &reviewId, const Decision &decision)
{
    const auto review = m_tools.approvals.reviewWithId(reviewId);
    if (!review)
        return fail(review);
    const QString comments =
        EditReport(review->changes, decision, review->changes, m_tools.workspace.root()).userNote();
    if (auto marked = m_tools.approvals.recordFor(*review).markSent(decision.comments); !marked)
        return marked;
    m_tools.approvals.withdraw(reviewId);
    const QString subject = review->git->base.isEmpty() ? u"the uncommitted changes"_s
                                                        : u"this branch against "_s + review->git->base;
    if (!comments.isEmpty())
        emit promptWritten(u"From my review of %1:\n%2"_s.arg(subject, comments));
    return {};
}

QFuture<Result<QString>> ReviewTools::proposeCommitMessage(const QString &offerId)
{
    const Committer::Plan plan = m_committer.planWithId(offerId);
    if (plan.changes.isEmpty())
        return readyFuture<Result<QString>>(fail(ErrorKind::NotFound, u"No commit is planned."_s));
    return m_assistant.writeCommitMessage(plan.changes, plan.latestMessages);
}

void ReviewTools::stop(request::StopReviewWork::Work work)
{
    using enum request::StopReviewWork::Work;
    switch (work) {
    case Check:
        m_checks.stop();
        break;
    case ModelReview:
        m_assistant.stopReviewer();
        break;
    case Git:
        m_committer.stop();
        break;
    }
}

void ReviewTools::stopAll()
{
    m_committer.stop();
    m_checks.stop();
    m_assistant.stopAll();
}

} // namespace systole
