#include "ui/approvals/DraftPresenter.h"

#include "core/protocol/DraftText.h"
#include "ui/approvals/ApprovalBar.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/MessageDialog.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns true if both changes have the same hunks, ignoring their positions. The hunks only move when the
/// user saves an edit to another part of the file.
bool haveSameHunks(const FileChange &one, const FileChange &other)
{
    bool areSame = one.isPlainEdit() && other.isPlainEdit() && one.hunks().size() == other.hunks().size();
    for (qsizetype hunk = 0; areSame && hunk < one.hunks().size(); ++hunk)
        areSame = one.hunks()[hunk].before.count == other.hunks()[hunk].before.count
            && one.spliceOf(hunk).lines == other.spliceOf(hunk).lines;
    return areSame;
}

} // namespace

DraftPresenter::DraftPresenter(ReviewOpener &opener)
    : m_opener(opener)
    , m_parts(opener.parts())
{
}

void DraftPresenter::apply(const Event &event)
{
    if (const auto *draft = event.as<DraftChanged>()) {
        m_draft = *draft;
        if (m_dialog && !m_isBusy && isOutdated())
            m_dialog->offerRestart(
                tr("The draft has changed since. What is newer is not shown or applied yet."));
        emit changed();
    } else if (const auto *revised = event.as<ReviewRevised>()) {
        // While the draft is being applied, the engine's own writes cause revisions, which are ignored.
        if (m_dialog && !m_isBusy && revised->requestId == m_reviewId)
            m_dialog->revise(*revised);
    } else if (const auto *obstacle = event.as<ModeSwitchBlocked>()) {
        askHowToLeave(obstacle->wanted);
    } else if (event.as<DraftDiscarded>()) {
        closeDialog();
        if (const auto mode = std::exchange(m_modeAfterwards, std::nullopt))
            m_parts.session.send(request::SetMode{*mode});
    } else if (event.as<TurnStarted>() || event.as<TurnEnded>()) {
        m_modeAfterwards.reset();
    }
}

void DraftPresenter::presentIn(ApprovalBar &bar) const
{
    if (m_draft.isTooLarge)
        bar.present(u"alert"_s, tr("The draft is too large to review"), {});
    else if (m_draft.changes.isEmpty())
        bar.present(u"alert"_s, tr("%n file(s) in the draft cannot be applied", nullptr, m_draft.files), {});
    else
        bar.present(u"diff"_s, tr("%n file(s) wait for review", nullptr, m_draft.files),
                    tr("%n hunk(s), only in the draft", nullptr, countHunks(m_draft.changes)));
}

void DraftPresenter::showReview(bool armed)
{
    if (m_isBusy)
        return;
    if (!m_dialog || !m_dialog->isVisible()) {
        startReview(armed);
        return;
    }
    m_dialog->bringForward();
    if (armed)
        m_dialog->arm();
}

void DraftPresenter::askToDiscard()
{
    MessageDialog::confirm(
        m_dialog && m_dialog->isVisible() ? m_dialog : &m_parts.host, tr("Discard the draft?"),
        tr("All that is in it will be gone for good, and its background jobs stop. The project's "
           "files stay as they are."),
        tr("Discard"), [this] { discard(); });
}

void DraftPresenter::discard()
{
    whenFinished(m_parts.session.send(request::DiscardDraft()), this, [this](const Result<Done> &discarded) {
        if (!discarded)
            emit warned(discarded.error().message);
    });
}

void DraftPresenter::startReview(bool armed)
{
    // What the user does in the former review from now on would not be stored.
    if (m_dialog)
        m_dialog->setEnabled(false);
    m_isBusy = true;
    whenFinished(m_parts.session.send(request::ReviewDraft()), this,
                 [this, armed](const Result<ApprovalRequest> &question) {
                     m_isBusy = false;
                     const auto *review = question ? std::get_if<ReviewRequest>(&question->subject) : nullptr;
                     if (review && !review->changes.isEmpty()) {
                         openDialog(*question, armed);
                         return;
                     }
                     closeDialog();
                     m_modeAfterwards.reset();
                     const QString text = !review ? question.error().message
                         : review->draft->unreviewable.isEmpty()
                         ? tr("The project has all of the draft's changes.")
                         : DraftText::unreviewable(*review->draft, m_parts.status.root);
                     MessageDialog::inform(&m_parts.host, tr("There is nothing to review"), text);
                 });
}

void DraftPresenter::openDialog(const ApprovalRequest &question, bool armed)
{
    m_reviewId = question.id;
    m_reviewed = std::get<ReviewRequest>(question.subject).changes;
    ReviewDialog *former = std::exchange(m_dialog, m_opener.create(question, m_parts.status.shownTitle()));
    connect(m_dialog, &ReviewDialog::decided, this, &DraftPresenter::decide);
    connect(m_dialog, &ReviewDialog::discardRequested, this, &DraftPresenter::askToDiscard);
    connect(m_dialog, &ReviewDialog::restartRequested, this, [this] { startReview(true); });
    connect(m_dialog, &QDialog::rejected, this, [this] { m_modeAfterwards.reset(); });
    m_opener.replace(former, m_dialog, this);
    if (armed)
        m_dialog->arm();
}

/// The dialog stays open until the files are written, so that the user's choices survive a failure.
void DraftPresenter::decide(const Answer &answer)
{
    if (std::exchange(m_isBusy, true))
        return;
    const bool modelResumes = !answer.note.isEmpty() || !answer.comments.isEmpty();

    whenFinished(m_opener.decide(answer, m_dialog), this,
                 [this, modelResumes, approved = answer.approved,
                  commit = m_dialog->commitOffer()](const Result<Done> &done) {
                     m_isBusy = false;
                     if (!done) {
                         if (m_dialog)
                             m_dialog->offerRestart(tr("Nothing was applied. %1").arg(done.error().message));
                         return;
                     }
                     // A docked review stays, so that the model's answers appear beside the comments.
                     if (!approved && m_dialog && !m_dialog->isWindow())
                         startReview(true);
                     else
                         closeDialog();
                     m_opener.beginCommit(commit);
                     if (const auto mode = std::exchange(m_modeAfterwards, std::nullopt);
                         mode && !modelResumes)
                         m_parts.session.send(request::SetMode{*mode});
                 });
}

void DraftPresenter::askHowToLeave(PermissionMode wanted)
{
    const auto discardAndLeave = [this, wanted] {
        m_modeAfterwards = wanted;
        discard();
    };
    const auto review = [this, wanted] {
        m_modeAfterwards = wanted;
        showReview(false);
    };
    MessageDialog::choose(
        &m_parts.host, tr("Leave draft mode?"),
        tr("The draft holds changes that the project lacks. Review and apply them, or discard "
           "them for good."),
        {{tr("Discard"), u"discard"_s, Button::Look::Danger, discardAndLeave},
         {tr("Review…"), u"review"_s, Button::Look::Primary, review}});
}

bool DraftPresenter::isOutdated() const
{
    return !std::ranges::equal(m_draft.changes, m_reviewed,
                               [](const FileChange &now, const FileChange &then) {
                                   return now.path() == then.path()
                                       && (now.after().matches(then.after()) || haveSameHunks(now, then));
                               });
}

} // namespace systole
