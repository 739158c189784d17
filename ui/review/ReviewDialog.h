#pragma once

#include "ui/review/DecisionDialog.h"
#include "ui/review/ReviewModel.h"

class QBoxLayout;
class QListView;

namespace systole {

class DiffView;
class Highlighter;
class RunLabel;

/// Shows a ChangeSet side by side, for the user to accept or reject hunk by hunk.
class ReviewDialog : public DecisionDialog
{
    Q_OBJECT

public:
    ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                 const QString &sessionTitle, Highlighter &highlighter, QWidget *parent);

private:
    void addHeader(QBoxLayout *layout, const QString &sessionTitle);
    void addCautions(QBoxLayout *layout, const QStringList &protectedPaths);
    QWidget *makeFileColumn();
    QWidget *makeDiffColumn();
    QWidget *makeFooter();

    ReviewModel::Item currentItem() const;
    void goTo(const ReviewModel::Item &item);
    void pointAt(int hunk);
    void step(int direction);
    void showCurrent();
    void refreshDecisions();

    ReviewModel m_model;
    int m_shownFile = -1;
    QListView *m_list;
    DiffView *m_diff;
    RunLabel *m_beforeTitle;
    RunLabel *m_afterTitle;
    RunLabel *m_acceptedCount;
    RunLabel *m_writes;
    Button *m_nextFile;
    Button *m_apply;
};

} // namespace systole
