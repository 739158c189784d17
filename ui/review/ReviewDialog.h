#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/review/DecisionDialog.h"
#include "ui/review/ReviewModel.h"

class QBoxLayout;
class QCheckBox;
class QProgressBar;

namespace systole {

class DiffFinder;
class DiffView;
class Highlighter;
class ReviewFiles;
class ReviewFooter;
class ReviewInsets;
class SpanLabel;
class SegmentSwitch;
class TrialPanel;

/// Shows a ChangeSet in which the user can accept, reject, postpone or edit each hunk and comment on lines.
class ReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                 const QString &sessionTitle, DiffStyle style, Highlighter &highlighter, QWidget *parent);

    /// Updates the review after files were saved elsewhere. The user's choices are kept.
    void revise(const ReviewRequest &review);

    /// Shows why a draft's review is out of date, beside a button that loads it again.
    void offerRestart(const QString &reason);

signals:
    /// Emitted with each step of the user's work, which the session has to store.
    void progressed(const systole::ProgressUpdate &update);
    /// Emitted when the user asks to discard the draft under review. The user has yet to confirm it.
    void discardRequested();
    void restartRequested();
    void diffStyleChanged(systole::DiffStyle style);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void addHeader(QBoxLayout *layout);
    QWidget *makeDiffColumn();
    void addButtons(bool isDraft);
    void connectControls();
    void addKeys();
    void showFiles();

    void setDiffStyle(DiffStyle style);
    HunkIndex current() const;
    void goTo(const HunkIndex &hunk);
    void step(int direction);
    void goToUnseen();
    void markWhatIsInView();
    void press(HunkButton button);
    void comment();
    void applyFilter();
    void conclude(bool approved);
    void showNotice(const QString &lead, const QString &detail = {});
    void refresh(const QList<int> &files);

    ReviewModel m_model;
    QString m_sessionTitle;
    QStringList m_savedFiles;
    /// A hunk counts as seen once the view has rested on it, not when it scrolls past.
    QTimer m_resting;
    ReviewFiles *m_files;
    DiffView *m_diff;
    ReviewInsets *m_insets;
    DiffFinder *m_finder;
    ReviewFooter *m_footer;
    SegmentSwitch *m_styles;
    SpanLabel *m_heading;
    SpanLabel *m_notice;
    SpanLabel *m_seenCount;
    QProgressBar *m_seenBar;
    QCheckBox *m_onlyNew;
    QCheckBox *m_hideWhitespace;
    Button *m_restart;
    Button *m_sendBack = nullptr; ///< Null unless the review is of a draft.
    Button *m_apply;
    TrialPanel *m_trial = nullptr; ///< Null unless the changes come from commands on trial.
};

} // namespace systole
