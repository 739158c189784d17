#include "ui/approvals/ReviewOpener.h"

#include "ui/review/CommitDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/review/ReviewDock.h"
#include "ui/review/ReviewPane.h"

#include <QPointer>
#include <QTimer>

namespace systole {

ReviewOpener::ReviewOpener(const Parts &parts)
    : m_parts(parts)
{
}

ReviewDialog *ReviewOpener::create(const ApprovalRequest &question, const QString &subject)
{
    const SessionStatus &status = m_parts.status;
    auto *dialog = new ReviewDialog(question,
                                    {m_parts.session, m_parts.highlighter, status.root, subject,
                                     styleFor(m_parts.layout.docksReview),
                                     status.sandbox && status.sandbox->works(), status.branch.has_value()},
                                    &m_parts.host);
    if (m_parts.layout.docksReview)
        m_parts.dock.add(dialog);
    connect(dialog, &ReviewDialog::diffStyleChanged, this,
            [this, dialog](DiffStyle style) { styleFor(!dialog->isWindow()) = style; });
    connect(dialog, &ReviewDialog::dockToggled, this, [this, dialog] { toggleDock(dialog); });
    connect(dialog, &ReviewDialog::warned, this, &ReviewOpener::warned);
    return dialog;
}

void ReviewOpener::replace(ReviewDialog *former, ReviewDialog *dialog, QObject *presenter)
{
    if (former && former->isVisible())
        dialog->pane().startAt(former->pane());
    // A docked review goes second, so that the dock does not close in between.
    if (former && former->isWindow()) {
        if (dialog->isWindow())
            dialog->restoreGeometry(former->saveGeometry());
        destroy(former, presenter);
    }
    dialog->bringForward();
    destroy(former, presenter);
}

void ReviewOpener::destroy(ReviewDialog *&dialog, QObject *presenter)
{
    if (!dialog)
        return;
    const bool wasShown = dialog->isVisible();
    dialog->disconnect(presenter);
    dialog->hide();
    std::exchange(dialog, nullptr)->deleteLater();
    if (wasShown)
        m_parts.host.activateWindow();
}

void ReviewOpener::toggleDock(ReviewDialog *dialog)
{
    m_parts.layout.docksReview = dialog->isWindow();
    dialog->hide();
    if (m_parts.layout.docksReview)
        m_parts.dock.add(dialog);
    else
        dialog->setParent(&m_parts.host, Qt::Dialog);
    dialog->bringForward();
    dialog->arm();
    dialog->pane().setDiffStyle(styleFor(m_parts.layout.docksReview));
}

QFuture<Result<Done>> ReviewOpener::decide(const Answer &answer, QWidget *dialog)
{
    constexpr Milliseconds noticeableWait(500);
    const auto reply = m_parts.session.send(request::Decide{answer});
    if (m_parts.status.host.isEmpty())
        return reply;
    QTimer::singleShot(noticeableWait, this, [this, reply, dialog = QPointer(dialog)] {
        if (reply.isFinished() || !dialog)
            return;
        ++m_delayedAnswers;
        dialog->setEnabled(false);
        if (dialog->isWindow())
            dialog->hide();
        emit changed();
        whenFinished(reply, this, [this, dialog](const Result<Done> &taken) {
            --m_delayedAnswers;
            if (dialog && !taken) {
                dialog->setEnabled(true);
                dialog->show();
            }
            emit changed();
        });
    });
    return reply;
}

void ReviewOpener::beginCommit(const std::optional<CommitOffer> &offer)
{
    if (!offer)
        return;
    auto *dialog = m_commits.emplace_back(new CommitDialog(m_parts.session, *offer, &m_parts.host));
    connect(dialog, &CommitDialog::committed, this, [this](const Committed &made) {
        emit informed(tr("Committed %1").arg(made.commit));
        emit changed();
    });
    connect(dialog, &QDialog::finished, this, [this, dialog] {
        if (dialog->isPending()) {
            emit informed(tr(
                "The hunks are applied, and not committed. Session › Finish the Commit goes on with that."));
        } else {
            m_commits.removeOne(dialog);
            dialog->deleteLater();
        }
    });
    dialog->bringForward();
    emit changed();
}

bool ReviewOpener::hasPendingCommit() const
{
    return std::ranges::any_of(m_commits, &CommitDialog::isPending);
}

bool ReviewOpener::isCommitShown() const
{
    return std::ranges::any_of(m_commits, &CommitDialog::isVisible);
}

void ReviewOpener::resumeCommit()
{
    if (const auto pending = std::ranges::find_if(m_commits, &CommitDialog::isPending);
        pending != m_commits.end())
        (*pending)->bringForward();
}

void ReviewOpener::endCommits()
{
    qDeleteAll(std::exchange(m_commits, {}));
}

} // namespace systole
