#pragma once

#include "ui/diff/DiffHeaders.h"
#include "ui/diff/DiffSearch.h"
#include "ui/diff/DiffSelection.h"
#include "ui/widgets/RowView.h"

#include <set>

namespace systole {

class Highlighter;

/// Shows the diff of one or many files in one scroll, painting only the visible rows. The view reports clicks
/// but does not accept or reject hunks itself. DiffViewInput.cpp has what it does for the mouse and the keys.
class DiffView : public RowView
{
    Q_OBJECT

public:
    /// A child widget of the viewport that occupies a row of its own.
    struct Inset {
        QWidget *widget = nullptr;
        DiffLayout::InsetSpot spot;
        bool isWide = false; ///< True if it spans both sides.
    };

    DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent = nullptr);

    /// Shows `change` without a header, or nothing if it is empty. Resets the folds, cursor and insets.
    void setChange(const std::optional<FileChange> &change);
    /// Works like setChange() for several files.
    void setFiles(const QList<DiffFile> &files);
    QList<DiffFile> files() const;
    /// Shows another version of a file's change and keeps the scroll position.
    void updateChange(int file, const FileChange &change);

    Highlighter &highlighter() const { return m_highlighter; }
    DiffStyle diffStyle() const { return m_layout.style(); }
    void setDiffStyle(DiffStyle style);
    void setChoices(Choices choices) { m_headers.choices = choices; }

    void setHunkStates(int file, const QList<HunkState> &states);
    /// `hidden` has an entry for each file.
    void setHiddenHunks(const QList<QSet<int>> &hidden);
    /// `moves` has an entry for each file.
    void setMoves(const QList<QList<MovedLines>> &moves);
    void setCollapsed(int file, bool isCollapsed);
    bool isCollapsed(int file) const { return m_layout.file(file).isCollapsed; }

    /// Marks the hunk, and scrolls as much of it into view as fits. A collapsed file shows its header.
    void setCurrentHunk(int hunk, int file = 0);
    int currentHunk() const { return m_current.hunk; }
    int currentFile() const { return m_current.file; }
    /// Returns the line of currentFile() under the cursor, which the arrow keys move.
    std::optional<DiffLine> currentLine() const { return m_currentLine; }

    /// Opens all folds of the current file or, if all are already open, closes them.
    void toggleFolds();

    /// Marks every occurrence of `phrase`, and moves the cursor to `match` if that is set.
    void showMatch(const QString &phrase, const std::optional<DiffMatch> &match);
    QString selectedText() const { return m_selection.textIn(m_layout); }
    /// Returns the selected lines on the side and in the file of currentLine(), if there are any.
    std::optional<LineRange> selectedLines() const;

    /// Replaces the insets. A widget that is no longer listed is hidden, not deleted.
    void setInsets(const QList<Inset> &insets);
    void focusInset(QWidget *widget);
    /// Scrolls to the inset, and moves the cursor to the line above it.
    void goToInset(QWidget *widget);

    /// Returns the hunks whose last changed line is in view, and whose first is or has been at an earlier
    /// call.
    QList<HunkIndex> takeHunksReadToTheEnd();

    /// Returns the rectangle of the hunk's header, in viewport coordinates.
    QRect headerRect(int hunk, int file = 0) const;
    QRect buttonRect(const HunkIndex &hunk, HunkButton button) const;

    int rowCount() const override { return rows().size(); }
    QString rowText(int row) const override;
    QRect rowRect(int row) const override;
    /// Returns the row at `point`, or rowCount() if `point` is below the last row.
    int rowAt(QPoint point) const override;
    int currentRow() const override;

signals:
    /// Emitted when the user moves to a hunk of currentFile() with the mouse or the arrow keys.
    void hunkReached(int hunk);
    /// Emitted when a button is clicked in the header of the hunk that hunkReached() reported last.
    void buttonClicked(systole::HunkButton button);
    void lineDoubleClicked();
    /// Emitted when other rows may have come into view.
    void viewChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    const QList<DiffRow> &rows() const { return m_layout.rows(); }
    void paintRow(QPainter &painter, qsizetype index);
    void requestColours(int file);
    void rebuildRows();
    void layOutRows();
    void placeChildren();
    int coveredHeight() const;
    void reveal(const QRect &rect);
    QRect insetRect(qsizetype row) const;

    void pointAt(qsizetype row, Side side);
    void moveCurrentLine(int direction, Side side, bool selects);
    DiffSelection::Position positionAt(const QPoint &point) const;
    std::optional<HunkButton> buttonAt(const QPoint &position) const;

    Highlighter &m_highlighter;
    DiffLayout m_layout;
    DiffHeaders m_headers;
    /// Repeats the header of the topmost file. It is a widget so that it can cover the insets.
    QWidget *m_stickyHeader;
    QString m_caption; ///< The text shown instead of rows when the change affects no lines.
    /// Maps each file whose colours have been requested to the number of that request.
    QHash<int, int> m_colourRequests;
    int m_requestCount = 0;
    QList<int> m_bottoms;
    QList<Inset> m_insets;
    QList<qsizetype> m_insetRows;
    HunkIndex m_current{0, DiffRow::none};
    std::optional<DiffLine> m_currentLine;
    DiffSelection m_selection;
    bool m_isSelecting = false; ///< True while the mouse button that was pressed on text is down.
    QString m_sought;
    std::optional<DiffMatch> m_match;
    std::set<HunkIndex> m_begunHunks; ///< The hunks whose first changed line has been in view.
};

} // namespace systole
