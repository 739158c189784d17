#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/approvals/DraftPresenter.h"
#include "ui/diff/DiffRows.h"
#include "ui/sessions/SessionStatus.h"

#include <QDeadlineTimer>

namespace systole {

class AttentionBar;
class Composer;
class DecisionDialog;
class Highlighter;

/// What waits for the user in one session: keeps the amber bar up to date, and opens the dialogs.
class ApprovalPresenter : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        AttentionBar &bar;
        Composer &composer;
        Highlighter &highlighter;
        DiffStyle &diffStyle; ///< The user's last choice.
        QWidget &host;
    };

    explicit ApprovalPresenter(const Parts &parts);

    void apply(const Event &event);

    bool somethingWaits() const
    {
        return m_request || m_draft.waits() || m_trust.state == FolderTrust::State::Undecided;
    }
    DraftPresenter &draft() { return m_draft; }
    /// Opens or raises the dialog for what waits, if anything does.
    void showDialog();
    /// The same, but ready for a decision at once.
    void showDialogArmed();

signals:
    void changed();
    /// A request has come. `summary` has no text of the model's.
    void arrived(const QString &summary);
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
    FolderTrust m_trust;
    DecisionDialog *m_dialog = nullptr;
    QDeadlineTimer m_justDecided; ///< The window manager takes a moment to make the window active again.
};

} // namespace systole
