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

void paintMeter(QPainter &painter, QRectF rect, double share, ColourRole fill)
{
    paintBox(painter, rect, &Theme::control, nullptr, 2);
    rect.setWidth(std::max(3.0, rect.width() * share));
    paintBox(painter, rect, fill, nullptr, 2);
}

} // namespace systole
