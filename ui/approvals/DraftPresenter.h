#pragma once

#include "ui/approvals/ReviewOpener.h"

namespace systole {

class ApprovalBar;

/// Runs the dialogs in which the user reviews a session's draft, discards the draft or leaves draft mode.
class DraftPresenter : public QObject
{
    Q_OBJECT

public:
    explicit DraftPresenter(ReviewOpener &opener);

    void apply(const Event &event);
    bool hasPendingChanges() const { return m_draft.files > 0; }
    void presentIn(ApprovalBar &bar) const;

    /// Opens or raises the review. If `armed` is true, the dialog accepts a decision without the usual delay.
    void showReview(bool armed);
    void askToDiscard();
    void closeDialog() { m_opener.destroy(m_dialog, this); }

signals:
    /// Emitted when the session reports a change to the draft.
    void changed();
    void warned(const QString &text);

private:
    void startReview(bool armed);
    void openDialog(const ApprovalRequest &question, bool armed);
    void decide(const Answer &answer);
    void discard();
    void askHowToLeave(PermissionMode wanted);
    bool isOutdated() const;

    ReviewOpener &m_opener;
    const ReviewOpener::Parts &m_parts;
    DraftChanged m_draft;
    ReviewDialog *m_dialog = nullptr;
    QString m_reviewId;
    ChangeSet m_reviewed; ///< The draft's changes at the time the review began.

    bool m_isBusy = false; ///< True while a review is being prepared or applied.
    std::optional<PermissionMode> m_modeAfterwards;
};

} // namespace systole
