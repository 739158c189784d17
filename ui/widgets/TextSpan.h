#pragma once

#include "core/conversation/Message.h"
#include "ui/theme/Icon.h"

namespace systole {

/// A piece of a line: an icon, text, or both. The text is never markup.
struct TextSpan {
    QString text;
    QFont font = uiFont();
    Token token = &Theme::text;
    int gap = 8; ///< To the run before.
    int minWidth = 0;
    Icon icon;
    Qt::TextElideMode elision = Qt::ElideRight;

    static TextSpan of(const Icon &icon, int gap = 8) { return {.gap = gap, .icon = icon}; }
    static TextSpan hint(const QString &text, int gap = 8) { return {text, uiFont(12), &Theme::faint, gap}; }
    qreal width() const;
};
using TextSpans = QList<TextSpan>;

/// "+8 -4"
TextSpans countSpans(const LineCounts &counts);

qreal widthOf(const TextSpans &spans);
QString textOf(const TextSpans &spans);

/// Paints `left` from the left of `rect` and `right` up to its right. The widest on the left gives way.
void paintSpans(QPainter &painter, const QRectF &rect, const TextSpans &left, const TextSpans &right = {});

} // namespace systole
