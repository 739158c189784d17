#pragma once

#include "ui/approvals/ReviewOpener.h"

namespace systole {

/// Runs the review in which the user comments on the working tree's changes.
class WorkingTreePresenter : public QObject
{
    Q_OBJECT

public:
    explicit WorkingTreePresenter(ReviewOpener &opener);

    void apply(const Event &event);

    /// Compares the working tree with the point at which it forked from `base`, or with the last commit if
    /// `base` is empty.
    void showReview(const QString &base);
    void askForBase();
    void closeDialog() { m_opener.destroy(m_dialog, this); }

private:
    void openDialog(const ApprovalRequest &question, const QString &base);
    void sendComments(const Answer &answer, const QString &base);

    ReviewOpener &m_opener;
    ReviewDialog *m_dialog = nullptr;
    QString m_lastBase;
    bool m_isBusy = false;
};

} // namespace systole
