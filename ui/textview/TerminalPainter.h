#pragma once

#include "core/protocol/Terminal.h"

#include <QFont>
#include <QPainter>

namespace systole {

/// Paints a terminal's lines on a grid of cells, in the theme's colours.
class TerminalPainter
{
public:
    TerminalPainter();

    qreal cellWidth() const { return m_cellWidth; }

    void paintLine(QPainter &painter, const TerminalLine &line, QPointF origin) const;
    /// Paints `text` over the cells from `origin` on, as an input method's unfinished text.
    void paintPreedit(QPainter &painter, const QString &text, QPointF origin) const;
    void paintCursor(QPainter &painter, const TerminalLine &line, int column, TerminalFrame::Cursor shape,
                     QPointF origin, bool hasFocus) const;

private:
    void paintRun(QPainter &painter, const CellRun &run, QPointF origin) const;
    void paintCell(QPainter &painter, const QString &text, const QRectF &cell) const;

    QFont m_font;
    qreal m_cellWidth;
    qreal m_baseline;
};

} // namespace systole
