#include "core/calls/Approvals.h"

namespace systole {

Approvals::Pending Approvals::ask(const ApprovalRequest::Subject &subject, const QString &subagent)
{
    const Queued queued = m_queue.emplace_back(Queued{{nextId(), subject, subagent}});
    if (m_queue.size() == 1)
        emit eventEmitted(ApprovalRequested{queued.question});
    return {queued.question.id, queued.decision.future()};
}

ApprovalRequest Approvals::openDraftReview(const ReviewRequest &review)
{
    m_draftReview = {nextId(), review};
    return *m_draftReview;
}

void Approvals::revise(const QString &id, const ReviewRequest &review)
{
    const qsizetype position = positionOf(id);
    if (position < 0 && !isDraftReview(id))
        return;
    ApprovalRequest &question = position < 0 ? *m_draftReview : m_queue[position].question;
    question.subject = review;
    ++question.revision;
    if (position <= 0)
        emit eventEmitted(ReviewRevised{id, review, question.revision});
}

void Approvals::withdraw(const QString &id)
{
    if (isDraftReview(id))
        m_draftReview.reset();
    else if (const qsizetype position = positionOf(id); position >= 0)
        close(position, {});
}

Result<Decision> Approvals::decide(const Answer &answer)
{
    if (isDraftReview(answer.requestId))
        return Decision::from(answer, *m_draftReview);
    if (positionOf(answer.requestId) != 0)
        return fail(ErrorKind::NotFound, tr("That question is no longer open."));
    auto decision = Decision::from(answer, m_queue.constFirst().question);
    if (decision)
        close(0, *decision);
    return decision;
}

QString Approvals::nextId()
{
    return QStringLiteral("question-%1").arg(++m_count);
}

qsizetype Approvals::positionOf(const QString &id) const
{
    const auto found = std::ranges::find(m_queue, id, [](const Queued &each) { return each.question.id; });
    return found == m_queue.end() ? -1 : found - m_queue.begin();
}

void Approvals::close(qsizetype position, const Decision &decision)
{
    const Queued closed = m_queue.takeAt(position);
    closed.decision.resolve(decision);
    if (position > 0)
        return;
    emit eventEmitted(ApprovalClosed{closed.question.id});
    if (!m_queue.isEmpty())
        emit eventEmitted(ApprovalRequested{m_queue.constFirst().question});
}

} // namespace systole
