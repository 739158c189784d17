#include "core/calls/Approvals.h"

#include "core/protocol/ReviewRules.h"

namespace systole {

Approvals::Approvals(const QString &callsRecord, const QString &draftRecord)
    : m_callsRecord(callsRecord)
    , m_draftRecord(draftRecord)
{
}

Approvals::Pending Approvals::ask(const ApprovalRequest::Subject &subject, const QString &subagent)
{
    Queued queued{{nextId(), subject, subagent}};
    if (auto *review = std::get_if<ReviewRequest>(&queued.question.subject))
        review->progress = m_callsRecord.recall(*review);
    m_queue.append(queued);
    if (m_queue.size() == 1)
        emit eventEmitted(ApprovalRequested{queued.question});
    return {queued.question.id, queued.decision.future()};
}

ApprovalRequest Approvals::openDraftReview(const ReviewRequest &review)
{
    ReviewRequest withProgress = review;
    withProgress.progress = m_draftRecord.recall(review);
    m_draftReview = {nextId(), withProgress};
    return *m_draftReview;
}

void Approvals::revise(const QString &id, const ReviewRequest &review)
{
    const qsizetype position = positionOf(id);
    if (position < 0 && !isDraftReview(id))
        return;
    ApprovalRequest &question = position < 0 ? *m_draftReview : m_queue[position].question;
    auto &shown = std::get<ReviewRequest>(question.subject);
    shown.changes = review.changes;
    shown.collisions = review.collisions;
    shown.progress = (position < 0 ? m_draftRecord : m_callsRecord).recall(shown);
    ++question.revision;
    if (position <= 0)
        emit eventEmitted(ReviewRevised{id, shown, question.revision});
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
    if (!decision)
        return decision;
    // If this fails, the same edits would only come with their earlier choices.
    if (const auto *review = std::get_if<ReviewRequest>(&m_queue.constFirst().question.subject))
        std::ignore = m_callsRecord.conclude(*review, {});
    close(0, *decision);
    return decision;
}

Result<void> Approvals::saveProgress(const QString &id, int revision, ProgressUpdate update)
{
    const ApprovalRequest *question = isDraftReview(id) ? &*m_draftReview
        : positionOf(id) == 0                           ? &m_queue.constFirst().question
                                                        : nullptr;
    const auto *review = question ? std::get_if<ReviewRequest>(&question->subject) : nullptr;
    if (!review)
        return fail(ErrorKind::NotFound, tr("That question is no longer open."));
    if (!fitsReview(update, *review))
        return fail(ErrorKind::InvalidInput, QStringLiteral("The progress does not fit the review."));
    // A save may have caused a collision since the revision that the user saw.
    for (auto &[file, hunk, progress] : update.hunks) {
        if (revision != question->revision && review->collisions.value(file).value(hunk))
            noteNewCollision(progress);
    }
    const bool isFirst = !m_begunReviews.contains(id);
    m_begunReviews.insert(id);
    return (review->draft ? m_draftRecord : m_callsRecord).save(*review, update, isFirst);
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
