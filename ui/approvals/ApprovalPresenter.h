#pragma once

#include "ui/approvals/DraftPresenter.h"
#include "ui/approvals/WorkingTreePresenter.h"

#include <QDeadlineTimer>

namespace systole {

class ApprovalBar;
class Composer;
class DecisionDialog;

/// Presents the decisions that one session needs from the user: approval requests, the draft's review and
/// folder trust. Keeps the approval bar up to date and opens the dialogs.
class ApprovalPresenter : public QObject
{
    Q_OBJECT

public:
    ApprovalPresenter(const ReviewOpener::Parts &parts, ApprovalBar &bar, Composer &composer);

    void apply(const Event &event);

    bool hasPendingDecision() const
    {
        return m_request || m_draft.hasPendingChanges() || m_trust.state == FolderTrust::State::Undecided;
    }
    DraftPresenter &draft() { return m_draft; }
    WorkingTreePresenter &workingTree() { return m_workingTree; }
    ReviewOpener &reviews() { return m_reviews; }
    const ReviewOpener &reviews() const { return m_reviews; }
    /// Closes every dialog without an answer, as the session closes.
    void closeDialogs();
    /// Opens or raises the dialog for the pending decision, if there is one.
    void showDialog();
    /// Works like showDialog(), but a request or review dialog accepts a decision without the usual delay.
    /// See FramedDialog::arm().
    void showDialogArmed();

signals:
    /// Emitted when hasPendingDecision() may have changed.
    void changed();
    /// Emitted when an approval request arrives. `summary` contains no text written by the model.
    void requestArrived(const QString &summary);
    void warned(const QString &text);
    void trustAnswered(const QList<systole::Grant> &grants, bool trusted);

private:
    void beginRequest(const ApprovalRequest &request);
    void revise(const ReviewRevised &revised);
    void send(Answer answer);
    void endRequest();
    void askForTrust();
    void refreshBar();
    DecisionDialog *makeDialog(const ApprovalRequest &request);

    ReviewOpener m_reviews;
    const ReviewOpener::Parts &m_parts;
    ApprovalBar &m_bar;
    Composer &m_composer;
    std::optional<ApprovalRequest> m_request;
    DraftPresenter m_draft;
    WorkingTreePresenter m_workingTree;
    FolderTrust m_trust;
    DecisionDialog *m_dialog = nullptr;
    /// Runs briefly after a decision, while the window manager makes the main window active again.
    QDeadlineTimer m_justDecided;
    bool m_awaitsCommit = false; ///< True from a decision until its commit's dialog opens.
};

} // namespace systole
