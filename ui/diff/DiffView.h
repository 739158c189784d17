#pragma once

#include "ui/diff/DiffPainter.h"
#include "ui/widgets/RowView.h"

namespace systole {

class Highlighter;

/// Shows one file's diff, and paints only the rows in view. It decides nothing itself.
class DiffView : public RowView
{
    Q_OBJECT

public:
    /// A child of the viewport that has a row to itself.
    struct Inset {
        QWidget *widget = nullptr;
        InsetPlace place;
    };

    DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent = nullptr);

    void setChange(const std::optional<FileChange> &change);
    /// For another version of the same change: the view stays where it is.
    void updateChange(const FileChange &change);

    Highlighter &highlighter() const { return m_highlighter; }
    DiffStyle diffStyle() const { return m_style; }
    void setDiffStyle(DiffStyle style);

    /// Hunks without an entry count as accepted.
    void setHunkStates(const QList<HunkState> &states);

    /// Marks the hunk, and scrolls as much of it into view as fits.
    void setCurrentHunk(int hunk);

    int currentHunk() const { return m_currentHunk; }

    /// The line that the arrow keys move.
    std::optional<DiffLine> currentLine() const { return m_currentLine; }

    /// Opens every fold or, if none is left, closes them all.
    void toggleFolds();

    void setInsets(const QList<Inset> &insets);
    void focusInset(QWidget *widget);

    /// In the viewport's coordinates.
    QRect headerRect(int hunk) const;

    int rowCount() const override { return m_rows.size(); }
    QString rowText(int row) const override;
    QRect rowRect(int row) const override;
    /// Past the last row if there is none at `point`.
    int rowAt(QPoint point) const override;
    int currentRow() const override;

signals:
    /// With the mouse or the arrow keys.
    void hunkReached(int hunk);
    /// Of the hunk that was reached last.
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
    QString m_caption; ///< In place of the rows, for a change that no line shows.
    int m_changesShown = 0; ///< Tells late colours from current ones.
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
