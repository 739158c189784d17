#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/approvals/DraftPresenter.h"
#include "ui/diff/DiffRows.h"
#include "ui/sessions/SessionStatus.h"

#include <QDeadlineTimer>

namespace systole {

class ApprovalBar;
class Composer;
class DecisionDialog;
class Highlighter;

/// Presents the decisions that one session needs from the user: approval requests, the draft's review and
/// folder trust. Keeps the approval bar up to date and opens the dialogs.
class ApprovalPresenter : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        ApprovalBar &bar;
        Composer &composer;
        Highlighter &highlighter;
        DiffStyle &diffStyle; ///< The diff style that the user chose last.
        QWidget &host; ///< The parent of the dialogs.
    };

    explicit ApprovalPresenter(const Parts &parts);

    void apply(const Event &event);

    bool hasPendingDecision() const
    {
        return m_request || m_draft.hasPendingChanges() || m_trust.state == FolderTrust::State::Undecided;
    }
    DraftPresenter &draft() { return m_draft; }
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

    Parts m_parts;
    std::optional<ApprovalRequest> m_request;
    DraftPresenter m_draft;
    ProgressSaver m_saver;
    FolderTrust m_trust;
    DecisionDialog *m_dialog = nullptr;
    /// Runs briefly after a decision, while the window manager makes the main window active again.
    QDeadlineTimer m_justDecided;
};

} // namespace systole
