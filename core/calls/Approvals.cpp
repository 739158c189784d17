#include "core/calls/Approvals.h"

#include "core/protocol/ReviewRules.h"

namespace systole {
namespace {

std::unexpected<Error> noLongerOpen()
{
    return fail(ErrorKind::NotFound, Approvals::tr("That question is no longer open."));
}

} // namespace

Approvals::Approvals(const RecordFiles &files)
    : m_callsRecord(files.calls)
    , m_draftRecord(files.draft)
    , m_workingTreeRecord(files.workingTree)
{
}

Approvals::Pending Approvals::ask(const ApprovalRequest::Subject &subject, const QString &asker)
{
    Queued queued{{nextId(), subject, asker}};
    if (auto *review = std::get_if<ReviewRequest>(&queued.question.subject))
        *review = completed(*review);
    m_queue.append(queued);
    if (m_queue.size() == 1)
        emit eventEmitted(ApprovalRequested{queued.question});
    return {queued.question.id, queued.decision.future()};
}

ApprovalRequest Approvals::openReview(const ReviewRequest &review)
{
    return (review.git ? m_workingTreeReview : m_draftReview)
        .emplace(ApprovalRequest{nextId(), completed(review)});
}

ReviewRequest Approvals::completed(ReviewRequest review)
{
    review.progress = recordFor(review).recall(review);
    review.renames = findRenames(review.changes);
    return review;
}

Result<ReviewRequest> Approvals::reviewWithId(const QString &id)
{
    const auto question = shownQuestion(id);
    const auto *review = question ? std::get_if<ReviewRequest>(&(*question)->subject) : nullptr;
    if (!review)
        return noLongerOpen();
    ReviewRequest current = *review;
    current.progress = recordFor(current).recall(current);
    return current;
}

ReviewRecord &Approvals::recordFor(const ReviewRequest &review)
{
    return review.draft ? m_draftRecord : review.git ? m_workingTreeRecord : m_callsRecord;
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
    shown.progress = recordFor(shown).recall(shown);
    ++question.revision;
    if (position <= 0)
        emit eventEmitted(ReviewRevised{id, shown, question.revision});
}

void Approvals::withdraw(const QString &id)
{
    if (isDraftReview(id))
        m_draftReview.reset();
    else if (isWorkingTreeReview(id))
        m_workingTreeReview.reset();
    else if (const qsizetype position = positionOf(id); position >= 0)
        close(position, {});
}

Result<Decision> Approvals::validate(const Answer &answer)
{
    const auto question = shownQuestion(answer.requestId);
    return question ? Decision::from(answer, **question) : fail(question);
}

Result<Decision> Approvals::decide(const Answer &answer)
{
    auto decision = validate(answer);
    if (!decision)
        return decision;
    if (positionOf(answer.requestId) != 0) {
        // These threads outlast the decision, and the numbers let the model's answers find them.
        int number =
            std::max(m_draftRecord.highestCommentNumber(), m_workingTreeRecord.highestCommentNumber());
        for (LineComment &comment : decision->comments)
            comment.number = ++number;
        return decision;
    }
    // If this fails, the same edits would only come with their earlier choices.
    if (const auto *review = std::get_if<ReviewRequest>(&m_queue.constFirst().question.subject))
        std::ignore = m_callsRecord.conclude(*review, {});
    close(0, *decision);
    return decision;
}

Result<void> Approvals::saveProgress(const QString &id, int revision, ProgressUpdate update)
{
    const ApprovalRequest *question = shownQuestion(id).value_or(nullptr);
    const auto *review = question ? std::get_if<ReviewRequest>(&question->subject) : nullptr;
    if (!review)
        return noLongerOpen();
    if (!fitsReview(update, *review))
        return fail(ErrorKind::InvalidInput, QStringLiteral("The progress does not fit the review."));
    // A save may have caused a collision since the revision that the user saw.
    for (auto &[file, hunk, progress] : update.hunks) {
        if (revision != question->revision && review->collisions.value(file).value(hunk))
            noteNewCollision(progress);
    }
    const bool isFirst = !m_begunReviews.contains(id);
    m_begunReviews.insert(id);
    return recordFor(*review).save(*review, update, isFirst);
}

Result<void> Approvals::addComments(const ReviewRequest &review, const QList<LineComment> &comments)
{
    QMap<int, QList<LineComment>> byFile;
    for (const LineComment &comment : comments)
        byFile[comment.file].append(comment);
    Result<void> outcome;
    for (const auto &[file, added] : byFile.asKeyValueRange()) {
        const FileChange shown = withRewritesOf(review.changes[file], review.progress.hunks.value(file));
        if (const auto saved = recordFor(review).addComments(shown, added); !saved)
            outcome = saved;
    }
    reportComments(recordFor(review));
    return outcome;
}

void Approvals::addAnswers(const QMap<int, QString> &answers)
{
    for (ReviewRecord *record : {&m_draftRecord, &m_workingTreeRecord}) {
        if (record->addAnswers(answers))
            reportComments(*record);
    }
}

void Approvals::reportComments(const ReviewRecord &record)
{
    for (const ApprovalRequest *question : shownQuestions()) {
        if (const auto *review = std::get_if<ReviewRequest>(&question->subject);
            review && &recordFor(*review) == &record)
            emit eventEmitted(CommentsChanged{question->id, recordFor(*review).recall(*review).comments});
    }
}

QList<ApprovalRequest *> Approvals::shownQuestions()
{
    QList<ApprovalRequest *> questions{m_queue.isEmpty() ? nullptr : &m_queue.first().question,
                                       m_draftReview ? &*m_draftReview : nullptr,
                                       m_workingTreeReview ? &*m_workingTreeReview : nullptr};
    questions.removeAll(nullptr);
    return questions;
}

Result<ApprovalRequest *> Approvals::shownQuestion(const QString &id)
{
    const QList<ApprovalRequest *> questions = shownQuestions();
    const auto found = std::ranges::find(questions, id, &ApprovalRequest::id);
    return found == questions.end() ? noLongerOpen() : Result<ApprovalRequest *>(*found);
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
