#include "ui/widgets/Box.h"

namespace systole {

void paintBox(QPainter &painter, const QRectF &rect, ColourRole fill, ColourRole border, qreal radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, radius > 0 || border);
    painter.setPen(border ? QPen(colour(border)) : QPen(Qt::NoPen));
    painter.setBrush(colour(fill));
    painter.drawRoundedRect(border ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

} // namespace systole
