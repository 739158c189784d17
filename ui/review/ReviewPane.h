#pragma once

#include "ui/diff/DiffRows.h"
#include "ui/review/ReviewModel.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QHBoxLayout;

namespace systole {

class DiffFinder;
class DiffView;
class Highlighter;
class ReviewFiles;
class ReviewInsets;
class SegmentSwitch;

/// The part of a review that the user reads: the list of files beside the diff. It keeps the two at the same
/// hunk, applies the filters, and marks hunks as seen.
class ReviewPane : public QWidget
{
    Q_OBJECT

public:
    /// `promise` is the text below the list.
    ReviewPane(ReviewModel &model, const QString &promise, DiffStyle style, Highlighter &highlighter,
               QWidget *parent = nullptr);

    ReviewFiles &files() const { return *m_files; }
    DiffView &diff() const { return *m_diff; }
    ReviewInsets &insets() const { return *m_insets; }
    DiffFinder &finder() const { return *m_finder; }
    /// Adds a control to the bar above the diff.
    void addTool(QWidget *tool);

    HunkIndex current() const;
    /// Makes this pane open at the place that `former` shows, in an earlier review of the same work.
    void startAt(const ReviewPane &former);
    void step(int direction);
    void goToUnseen();
    /// Acts on the current hunk, or on the file or folder that the user has picked in the list.
    void press(HunkButton button);
    void comment();

    void setShowsOnlyNew(bool showsOnlyNew);
    void toggleWhitespace();
    void toggleCollapsed();
    void setDiffStyle(DiffStyle style);
    void toggleDiffStyle();

signals:
    void diffStyleChanged(systole::DiffStyle style);
    void explanationRequested(const systole::HunkIndex &hunk);
    /// Emitted when something that the user has asked for is not possible. `reason` is meant for the user.
    void refused(const QString &reason);

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeDiffColumn();
    void showFiles();
    void findMoves();
    void connectControls();

    void goTo(const HunkIndex &hunk);
    void markWhatIsInView();
    void applyFilter();
    void fitFileList();

    ReviewModel &m_model;
    bool m_showsOnlyNew = false;
    int m_moveSearches = 0;
    std::optional<HunkIndex> m_start;
    /// A hunk counts as seen once the view has rested on it, not when it scrolls past.
    QTimer m_resting;
    ReviewFiles *m_files;
    DiffView *m_diff;
    ReviewInsets *m_insets;
    DiffFinder *m_finder;
    SegmentSwitch *m_styles;
    QCheckBox *m_hideWhitespace;
    QHBoxLayout *m_tools = nullptr;
};

} // namespace systole
