#pragma once

#include "ui/theme/Theme.h"

#include <QPainter>

namespace systole {

/// Paints a filled box with an optional border and rounded corners. The border lies inside `rect`.
void paintBox(QPainter &painter, const QRectF &rect, ColourRole fill, ColourRole border = nullptr,
              qreal radius = 0);

/// Paints a bar of which `share`, from 0 to 1, is filled.
void paintMeter(QPainter &painter, QRectF rect, double share, ColourRole fill);

} // namespace systole
