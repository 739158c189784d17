#pragma once

#include "ui/review/DiffPainter.h"

#include <QAbstractScrollArea>

namespace systole {

class Highlighter;

/// Shows one file's diff, and paints only the rows in view. It decides nothing itself.
class DiffView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent = nullptr);

    void setChange(const std::optional<FileChange> &change);

    /// Hunks without an entry count as accepted.
    void setAccepted(const QList<bool> &accepted);

    /// Marks the hunk, and scrolls as much of it into view as fits.
    void setCurrentHunk(int hunk);

    /// In the viewport's coordinates.
    QRect headerRect(int hunk) const;

signals:
    void hunkClicked(int hunk);
    void hunkDecided(int hunk, bool accepted);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    void requestColours(DiffPainter::Side side, const QByteArray &content);
    void rebuildRows();
    void updateScrollBars();
    /// Past the last row if there is none at `y`.
    qsizetype rowAt(int y) const;
    QRect rowRect(qsizetype row) const;

    DiffStyle m_style;
    Highlighter &m_highlighter;
    std::optional<DiffPainter> m_painter;
    QString m_caption; ///< In place of the rows, for a change that no line shows.
    int m_changesShown = 0; ///< Tells late colours from current ones.
    QSet<int> m_openFolds;
    int m_columns = 0;
    QList<DiffRow> m_rows;
    QList<int> m_bottoms;
    QList<bool> m_accepted;
    int m_currentHunk = DiffRow::none;
};

} // namespace systole
