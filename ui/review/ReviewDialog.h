#pragma once

#include "ui/diff/DiffPainter.h"
#include "ui/review/DecisionDialog.h"
#include "ui/review/ReviewTree.h"

class QBoxLayout;
class QTreeView;

namespace systole {

class DiffView;
class Highlighter;
class ReviewInsets;
class SpanButton;
class SpanLabel;
class SegmentSwitch;
class TrialPanel;

/// Shows a ChangeSet in which the user can accept, reject or edit each hunk and comment on lines.
class ReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                 const QString &sessionTitle, DiffStyle style, Highlighter &highlighter, QWidget *parent);

    /// Updates the review after files were saved elsewhere. The user's choices are kept.
    void revise(const ReviewRequest &review);

    /// Returns true if the user has accepted, rejected or edited a hunk, or has begun a comment or a note.
    bool hasUserChoices() const;
    /// Shows why a draft's review is out of date, beside a button that restarts the review.
    void offerRestart(const QString &reason);

signals:
    /// Emitted when the user asks to discard the draft under review. The user has yet to confirm it.
    void discardRequested();
    void restartRequested();
    void diffStyleChanged(systole::DiffStyle style);

private:
    void connectControls();
    void addKeys();
    void addHeader(QBoxLayout *layout);
    void addCautions(QBoxLayout *layout, const ReviewRequest &request, const QString &root);
    QWidget *makeFileColumn(const ReviewRequest &request, const QString &root);
    QWidget *makeDiffColumn();
    QWidget *makeFooter(bool isDraft);
    void addRefusals(QBoxLayout *actions, bool isDraft);

    void setDiffStyle(DiffStyle style);
    ReviewModel::Item currentItem() const;
    void goTo(const ReviewModel::Item &item);
    void pointAt(int hunk);
    void step(int direction);
    void press(HunkButton button);
    void comment();
    void conclude(bool approved);
    void showNotice(const QString &lead, const QString &detail = {});
    void showCurrent();
    void refreshTitles();
    void refreshDecisions();
    void refreshNextFile();

    ReviewModel m_model;
    ReviewTree m_tree;
    QString m_sessionTitle;
    QStringList m_savedFiles;
    int m_shownFile = -1;
    QTreeView *m_list;
    DiffView *m_diff;
    ReviewInsets *m_insets;
    SegmentSwitch *m_styles;
    SpanLabel *m_heading;
    SpanLabel *m_notice;
    SpanLabel *m_beforeTitle;
    SpanLabel *m_afterTitle;
    SpanLabel *m_acceptedCount;
    SpanLabel *m_writes;
    SpanButton *m_nextFile;
    Button *m_restart;
    Button *m_apply;
    TrialPanel *m_trial = nullptr; ///< Null unless the changes come from commands on trial.
};

} // namespace systole
