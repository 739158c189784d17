#pragma once

#include "core/conversation/Message.h"
#include "ui/theme/Icon.h"

namespace systole {

/// A piece of a line: an icon, text, or both. The text is never markup.
struct Run {
    QString text;
    QFont font = uiFont();
    Token token = &Theme::text;
    int gap = 8; ///< To the run before.
    int minWidth = 0;
    Icon icon;
    Qt::TextElideMode elision = Qt::ElideRight;

    static Run of(const Icon &icon, int gap = 8) { return {.gap = gap, .icon = icon}; }
    static Run hint(const QString &text, int gap = 8) { return {text, uiFont(12), &Theme::faint, gap}; }
    qreal width() const;
};
using Runs = QList<Run>;

/// "+8 -4"
Runs countRuns(const LineCounts &counts);

qreal widthOf(const Runs &runs);
QString textOf(const Runs &runs);

/// Paints `left` from the left of `rect` and `right` up to its right. The widest on the left gives way.
void paintRuns(QPainter &painter, const QRectF &rect, const Runs &left, const Runs &right = {});

} // namespace systole
