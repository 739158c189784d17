#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/approvals/ProgressSaver.h"
#include "ui/diff/DiffRows.h"
#include "ui/sessions/SessionStatus.h"

namespace systole {

class ApprovalBar;
class Highlighter;
class ReviewDialog;

/// Runs the dialogs in which the user reviews a session's draft, discards the draft or leaves draft mode.
class DraftPresenter : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        const SessionStatus &status;
        Highlighter &highlighter;
        DiffStyle &diffStyle;
        QWidget &host; ///< The parent of the dialogs.
    };

    explicit DraftPresenter(const Parts &parts);

    void apply(const Event &event);
    bool hasPendingChanges() const { return m_draft.files > 0; }
    void presentIn(ApprovalBar &bar) const;

    /// Opens or raises the review. If `armed` is true, the dialog accepts a decision without the usual delay.
    void showReview(bool armed);
    void askToDiscard();
    void closeDialog();

signals:
    /// Emitted when the session reports a change to the draft.
    void changed();
    void warned(const QString &text);

private:
    void startReview(bool armed);
    void openDialog(const QString &id, const ReviewRequest &review, bool armed);
    void decide(Answer answer);
    void discard();
    void askHowToLeave(PermissionMode wanted);
    bool isOutdated() const;

    Parts m_parts;
    ProgressSaver m_saver;
    DraftChanged m_draft;
    ReviewDialog *m_dialog = nullptr;
    QString m_reviewId;
    ChangeSet m_reviewed; ///< The draft's changes at the time the review began.
    int m_revision = 0;
    bool m_isBusy = false; ///< True while a review is being prepared or applied.
    std::optional<PermissionMode> m_modeAfterwards;
};

} // namespace systole
