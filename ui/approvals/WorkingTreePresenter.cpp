#include "ui/approvals/WorkingTreePresenter.h"

#include "ui/review/ReviewDialog.h"
#include "ui/widgets/MessageDialog.h"

namespace systole {

WorkingTreePresenter::WorkingTreePresenter(ReviewOpener &opener)
    : m_opener(opener)
{
}

void WorkingTreePresenter::apply(const Event &event)
{
    if (const auto *history = event.as<ChangeHistoryUpdated>();
        history && !history->latestPath.isEmpty() && m_dialog)
        m_dialog->offerRestart(tr("Files have changed since this review opened."));
}

void WorkingTreePresenter::askForBase()
{
    whenFinished(
        m_opener.parts().session.send(request::FindBaseBranch()), this, [this](const Result<QString> &found) {
            MessageDialog::askForLine(&m_opener.parts().host, tr("Review this branch against"),
                                      m_lastBase.isEmpty() ? found.value_or(QString()) : m_lastBase,
                                      tr("Review"),
                                      [this](const QString &base) { showReview(m_lastBase = base); });
        });
}

void WorkingTreePresenter::showReview(const QString &base)
{
    if (std::exchange(m_isBusy, true))
        return;
    whenFinished(m_opener.parts().session.send(request::ReviewWorkingTree{base}), this,
                 [this, base](const Result<ApprovalRequest> &question) {
                     m_isBusy = false;
                     const auto *review = question ? std::get_if<ReviewRequest>(&question->subject) : nullptr;
                     if (review && !review->changes.isEmpty()) {
                         openDialog(*question, base);
                         return;
                     }
                     if (review)
                         closeDialog();
                     const QString text = !review ? question.error().message
                         : !review->git->unreviewable.isEmpty()
                         ? tr("The changed files are too large, or cannot be read.")
                         : base.isEmpty()
                         ? tr("The files are as the last commit has them.")
                         : tr("The files are as they were when this branch forked from %1.").arg(base);
                     MessageDialog::inform(&m_opener.parts().host, tr("There is nothing to review"), text);
                 });
}

void WorkingTreePresenter::openDialog(const ApprovalRequest &question, const QString &base)
{
    ReviewDialog *former = std::exchange(
        m_dialog,
        m_opener.create(question,
                        base.isEmpty() ? tr("Not committed") : tr("This branch against %1").arg(base)));
    connect(m_dialog, &ReviewDialog::decided, this,
            [this, base](const Answer &answer) { sendComments(answer, base); });
    connect(m_dialog, &ReviewDialog::restartRequested, this, [this, base] { showReview(base); });
    m_opener.replace(former, m_dialog, this);
}

void WorkingTreePresenter::sendComments(const Answer &answer, const QString &base)
{
    if (std::exchange(m_isBusy, true))
        return;
    whenFinished(
        m_opener.parts().session.send(request::Decide{answer}), this, [this, base](const Result<Done> &done) {
            m_isBusy = false;
            if (!m_dialog)
                return;
            if (!done)
                m_dialog->offerRestart(tr("The comments were not sent. %1").arg(done.error().message));
            else if (m_dialog->isWindow())
                closeDialog();
            else
                showReview(base);
        });
}

} // namespace systole
