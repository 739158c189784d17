#pragma once

#include "core/conversation/Message.h"
#include "ui/theme/Icon.h"

namespace systole {

/// A piece of a line: an icon, text, or both. The text is never markup.
struct TextSpan {
    QString text;
    QFont font = uiFont();
    ColourRole token = &Theme::text;
    int gap = 8; ///< The distance to the previous span, in pixels.
    int minWidth = 0;
    Icon icon;
    Qt::TextElideMode elision = Qt::ElideRight;

    static TextSpan of(const Icon &icon, int gap = 8) { return {.gap = gap, .icon = icon}; }
    static TextSpan hint(const QString &text, int gap = 8) { return {text, uiFont(12), &Theme::faint, gap}; }
    qreal width() const;
};
using TextSpans = QList<TextSpan>;

/// Returns the added and removed line counts as coloured spans, as in "+8 -4".
TextSpans countSpans(const LineCounts &counts);

qreal widthOf(const TextSpans &spans);
QString textOf(const TextSpans &spans);

/// Paints `left` left-aligned and `right` right-aligned in `rect`. If space is short, the widest span of
/// `left` is elided.
void paintSpans(QPainter &painter, const QRectF &rect, const TextSpans &left, const TextSpans &right = {});

} // namespace systole
