#pragma once

#include "ui/review/DecisionDialog.h"
#include "ui/review/DiffPainter.h"
#include "ui/review/ReviewModel.h"

class QBoxLayout;
class QListView;

namespace systole {

class DiffView;
class Highlighter;
class ReviewInsets;
class RunLabel;
class SegmentSwitch;

/// Shows a ChangeSet for the user to accept, reject or edit hunk by hunk, and to comment on.
class ReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                 const QString &sessionTitle, Highlighter &highlighter, QWidget *parent);

    void setDiffStyle(DiffStyle style);

    /// Shows the review again, on what has been saved since. The user's choices stay.
    void revise(const ReviewRequest &review);

signals:
    void diffStyleChanged(systole::DiffStyle style);

private:
    void connectControls();
    void addKeys();
    void addHeader(QBoxLayout *layout);
    void addCautions(QBoxLayout *layout, const QStringList &protectedPaths);
    QWidget *makeFileColumn();
    QWidget *makeDiffColumn();
    QWidget *makeFooter();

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

    ReviewModel m_model;
    QString m_sessionTitle;
    QStringList m_savedFiles;
    int m_shownFile = -1;
    QListView *m_list;
    DiffView *m_diff;
    ReviewInsets *m_insets;
    SegmentSwitch *m_styles;
    RunLabel *m_heading;
    RunLabel *m_notice;
    RunLabel *m_beforeTitle;
    RunLabel *m_afterTitle;
    RunLabel *m_acceptedCount;
    RunLabel *m_writes;
    Button *m_nextFile;
    Button *m_apply;
};

} // namespace systole
