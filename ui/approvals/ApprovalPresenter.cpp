#include "ui/approvals/ApprovalPresenter.h"

#include "core/base/Addresses.h"
#include "core/base/Overloaded.h"
#include "ui/approvals/ApprovalBar.h"
#include "ui/approvals/CommandDialog.h"
#include "ui/approvals/ElicitationDialog.h"
#include "ui/approvals/PlanDialog.h"
#include "ui/approvals/QuestionDialog.h"
#include "ui/composer/Composer.h"
#include "ui/review/BulkReviewDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/review/ReviewDock.h"
#include "ui/settings/TrustDialog.h"
#include "ui/textview/TerminalView.h"
#include "ui/widgets/Browser.h"

#include <QApplication>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

ApprovalPresenter::ApprovalPresenter(const ReviewOpener::Parts &parts, ApprovalBar &bar, Composer &composer)
    : m_reviews(parts)
    , m_parts(m_reviews.parts())
    , m_bar(bar)
    , m_composer(composer)
    , m_draft(m_reviews)
    , m_workingTree(m_reviews)
{
    connect(&m_reviews, &ReviewOpener::warned, this, &ApprovalPresenter::warned);
    connect(&m_reviews, &ReviewOpener::changed, this, &ApprovalPresenter::refreshBar);
    connect(&m_draft, &DraftPresenter::changed, this, &ApprovalPresenter::refreshBar);
    connect(&m_draft, &DraftPresenter::warned, this, &ApprovalPresenter::warned);
    connect(&bar, &ApprovalBar::clicked, this, &ApprovalPresenter::showDialog);
}

void ApprovalPresenter::apply(const Event &event)
{
    m_draft.apply(event);
    m_workingTree.apply(event);
    if (const auto *requested = event.as<ApprovalRequested>()) {
        beginRequest(requested->request);
    } else if (const auto *revised = event.as<ReviewRevised>()) {
        revise(*revised);
    } else if (event.as<ApprovalClosed>()) {
        endRequest();
    } else if (const auto *checked = event.as<TrustChecked>()) {
        m_trust = checked->trust;
        refreshBar();
    }
}

void ApprovalPresenter::closeDialogs()
{
    endRequest();
    m_draft.closeDialog();
    m_workingTree.closeDialog();
    m_reviews.endCommits();
}

void ApprovalPresenter::showDialog()
{
    if (m_reviews.hasDelayedAnswer() && (!m_request || (m_dialog && !m_dialog->isEnabled())))
        return;
    if (!m_request) {
        if (m_draft.hasPendingChanges())
            m_draft.showReview(false);
        else
            askForTrust();
        return;
    }
    if (!m_dialog) {
        m_dialog = makeDialog(*m_request);
        connect(m_dialog, &DecisionDialog::decided, this, &ApprovalPresenter::send);
    }
    m_dialog->bringForward();
}

void ApprovalPresenter::showDialogArmed()
{
    if (!m_request && m_draft.hasPendingChanges())
        m_draft.showReview(true);
    else
        showDialog();
    if (m_dialog)
        m_dialog->arm();
}

void ApprovalPresenter::beginRequest(const ApprovalRequest &request)
{
    m_request = request;
    refreshBar();
    emit requestArrived(m_bar.text());

    // A dialog must not take the focus while the user may be typing in the composer, a terminal, a search
    // field, another dialog or another program.
    QWidget *window = m_parts.host.window();
    const bool userIsWatching = m_parts.host.isVisible()
        && (QApplication::activeWindow() == window || !m_justDecided.hasExpired())
        && !QApplication::activePopupWidget() && !m_awaitsCommit && !m_reviews.isCommitShown();
    if (userIsWatching && !m_composer.isInUse() && !qobject_cast<QLineEdit *>(window->focusWidget())
        && !qobject_cast<TerminalView *>(window->focusWidget())
        && !m_parts.dock.isAncestorOf(window->focusWidget()))
        showDialog();
    else
        QApplication::alert(window);
}

void ApprovalPresenter::revise(const ReviewRevised &revised)
{
    if (!m_request || m_request->id != revised.requestId)
        return;
    m_request->subject = revised.review;
    m_request->revision = revised.revision;
    refreshBar();
    if (auto *dialog = qobject_cast<ReviewDialog *>(m_dialog))
        dialog->revise(revised);
}

/// The dialog stays open until the engine closes the request, so that the user's choices survive if the
/// engine refuses the answer.
void ApprovalPresenter::send(Answer answer)
{
    m_justDecided.setRemainingTime(std::chrono::milliseconds(300));
    answer.revision = m_request->revision;
    const auto *review = qobject_cast<ReviewDialog *>(m_dialog);
    const std::optional<CommitOffer> commit = review ? review->commitOffer() : std::nullopt;
    m_awaitsCommit = commit.has_value();
    const auto *asked = std::get_if<ElicitationRequest>(&m_request->subject);
    const QUrl address = asked && answer.approved ? asked->url : QUrl();
    whenFinished(m_reviews.decide(answer, m_dialog), this,
                 [this, commit, address](const Result<Done> &taken) {
                     if (taken && isSecureAddress(address))
                         openInBrowser(address, &m_parts.host);
                     m_awaitsCommit = false;
                     if (taken)
                         m_reviews.beginCommit(commit);
                     // A second click fails with NotFound because the request is already closed. That needs
                     // no warning.
                     if (!taken && taken.error().kind != ErrorKind::NotFound)
                         emit warned(taken.error().message);
                 });
}

void ApprovalPresenter::endRequest()
{
    m_request.reset();
    refreshBar();
    if (DecisionDialog *dialog = std::exchange(m_dialog, nullptr)) {
        const bool hadKeyboard = QApplication::activeWindow() == dialog;
        dialog->disconnect(this);
        dialog->hide();
        dialog->deleteLater();
        if (hadKeyboard)
            m_parts.host.activateWindow();
    }
}

void ApprovalPresenter::askForTrust()
{
    if (m_trust.state != FolderTrust::State::Undecided)
        return;
    auto *dialog = new TrustDialog(m_parts.status.root, m_trust.grants, &m_parts.host);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &TrustDialog::answered, this,
            [this, grants = m_trust.grants](bool trusted) { emit trustAnswered(grants, trusted); });
    dialog->open();
}

void ApprovalPresenter::refreshBar()
{
    if (m_reviews.hasDelayedAnswer())
        m_bar.present(u"clock"_s, tr("Your answer is on its way"), {});
    else if (m_request)
        m_bar.present(*m_request);
    else if (m_draft.hasPendingChanges())
        m_draft.presentIn(m_bar);
    else if (hasPendingDecision())
        m_bar.present(u"lock"_s, tr("This folder asks for your trust"),
                      TrustDialog::summaryOf(m_trust.grants));
    else
        m_bar.hide();
    emit changed();
}

DecisionDialog *ApprovalPresenter::makeDialog(const ApprovalRequest &request)
{
    const QString title = request.asker.isEmpty() ? m_parts.status.shownTitle() : request.asker;
    Highlighter &highlighter = m_parts.highlighter;
    QWidget *host = &m_parts.host;
    return std::visit(Overloaded{[&](const ReviewRequest &review) -> DecisionDialog * {
                                     if (review.changes.isEmpty())
                                         return new BulkReviewDialog(request.id, *review.trial, title, host);
                                     return m_reviews.create(request, title);
                                 },
                                 [&](const CommandRequest &command) -> DecisionDialog * {
                                     return new CommandDialog(request.id, command, title, highlighter, host);
                                 },
                                 [&](const ReadRequest &read) -> DecisionDialog * {
                                     return new CommandDialog(request.id, read, title, host);
                                 },
                                 [&](const CallRequest &call) -> DecisionDialog * {
                                     return new CommandDialog(request.id, call, title, host);
                                 },
                                 [&](const PlanRequest &plan) -> DecisionDialog * {
                                     return new PlanDialog(
                                         request.id, plan,
                                         {m_composer.modeBeforePlan(), m_composer.offersDraft()}, title,
                                         highlighter, host);
                                 },
                                 [&](const QuestionRequest &asked) -> DecisionDialog * {
                                     return new QuestionDialog(request.id, asked, title, host);
                                 },
                                 [&](const ElicitationRequest &asked) -> DecisionDialog * {
                                     return new ElicitationDialog(request.id, asked, title, host);
                                 }},
                      request.subject);
}

} // namespace systole
