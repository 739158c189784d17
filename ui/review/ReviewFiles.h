#pragma once

#include "ui/review/ReviewTree.h"
#include "ui/widgets/Widgets.h"

class QLineEdit;
class QTreeView;

namespace systole {

class RepeatedChangeCard;

/// The column of a review that lists its folders, files and hunks, with a filter by path.
class ReviewFiles : public Surface
{
    Q_OBJECT

public:
    /// `promise` is the text below the list.
    ReviewFiles(ReviewModel &review, const QString &promise, QWidget *parent = nullptr);

    const ReviewTree &tree() const { return m_tree; }
    QString pathFilter() const;
    void focusFilter();
    void setHiddenHunks(const QList<QSet<int>> &hidden);

    /// Selects the hunk's row, or its file's if that is not expanded.
    void setCurrent(const HunkIndex &hunk);
    /// Returns what a choice applies to: the current hunk, or the file or folder that the user has picked.
    QList<ReviewModel::Item> targets() const { return m_tree.itemsAt(m_target); }
    /// Decides on all hunks of the repeated change that `hunk` belongs to, if there is one.
    void chooseForRepeatedChange(const HunkIndex &hunk, HunkChoice choice);

signals:
    /// Emitted when the user picks a row. For a file or a folder, `hunk` is its first.
    void picked(const systole::HunkIndex &hunk);
    void filterChanged();
    /// Emitted for Enter or Esc in the filter.
    void filterLeft();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void showCardOf(const HunkIndex &hunk);

    ReviewTree m_tree;
    QList<RepeatedChangeCard *> m_cards;
    QLineEdit *m_filter;
    QTreeView *m_list;
    QModelIndex m_target;
    bool m_isFollowing = false; ///< True while setCurrent() changes the selection.
};

} // namespace systole
