#pragma once

#include "ui/diff/DiffPainter.h"
#include "ui/widgets/RowView.h"

namespace systole {

class Highlighter;

/// Shows one file's diff, painting only the visible rows. The view reports clicks but does not accept or
/// reject hunks itself.
class DiffView : public RowView
{
    Q_OBJECT

public:
    /// A child widget of the viewport that occupies a row of its own.
    struct Inset {
        QWidget *widget = nullptr;
        InsetPlace place;
    };

    DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent = nullptr);

    /// Shows `change`, or nothing if it is empty. Resets the folds, hunk states, cursor and insets.
    void setChange(const std::optional<FileChange> &change);
    /// Shows another version of the current change and keeps the scroll position.
    void updateChange(const FileChange &change);

    Highlighter &highlighter() const { return m_highlighter; }
    DiffStyle diffStyle() const { return m_style; }
    void setDiffStyle(DiffStyle style);

    /// Sets the state of each hunk. Hunks without an entry are shown as accepted.
    void setHunkStates(const QList<HunkState> &states);

    /// Marks the hunk, and scrolls as much of it into view as fits.
    void setCurrentHunk(int hunk);

    int currentHunk() const { return m_currentHunk; }

    /// Returns the line under the cursor, which the arrow keys move.
    std::optional<DiffLine> currentLine() const { return m_currentLine; }

    /// Opens all folds or, if all are already open, closes them.
    void toggleFolds();

    /// Replaces the insets. A widget that is no longer listed is hidden, not deleted.
    void setInsets(const QList<Inset> &insets);
    void focusInset(QWidget *widget);

    /// Returns the rectangle of the hunk's header, in viewport coordinates.
    QRect headerRect(int hunk) const;

    int rowCount() const override { return m_rows.size(); }
    QString rowText(int row) const override;
    QRect rowRect(int row) const override;
    /// Returns the row at `point`, or rowCount() if `point` is below the last row.
    int rowAt(QPoint point) const override;
    int currentRow() const override;

signals:
    /// Emitted when the user moves to a hunk with the mouse or the arrow keys.
    void hunkReached(int hunk);
    /// Emitted when a button is clicked in the header of the hunk that hunkReached() reported last.
    void buttonClicked(systole::HunkButton button);
    void lineDoubleClicked();

protected:
    bool viewportEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    void requestColours(Side side, const QByteArray &content);
    void rebuildRows();
    void layOutRows();
    void placeInsets();
    void reveal(const QRect &rect);
    void pointAt(qsizetype row, Side side);
    void moveCurrentLine(int direction, Side side);
    std::optional<HunkButton> buttonAt(const QPoint &position) const;
    QRect insetRect(qsizetype row) const;

    DiffStyle m_style;
    Highlighter &m_highlighter;
    std::optional<DiffPainter> m_painter;
    QString m_caption; ///< The text shown instead of rows when the change affects no lines.
    /// Incremented for each change shown, so that colours for an earlier change are ignored.
    int m_changeGeneration = 0;
    QSet<int> m_openFolds;
    int m_columns = 0;
    QList<DiffRow> m_rows;
    QList<int> m_bottoms;
    QList<Inset> m_insets;
    QList<qsizetype> m_insetRows;
    QList<HunkState> m_states;
    int m_currentHunk = DiffRow::none;
    std::optional<DiffLine> m_currentLine;
};

} // namespace systole
