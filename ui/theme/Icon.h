#pragma once

#include "ui/theme/Theme.h"

#include <QIcon>
#include <QPainter>

namespace systole {

/// Names an icon in resources/icons, with the colour and size in which to draw it.
struct Icon {
    QString name;
    ColourRole token = &Theme::muted;
    int size = 14;

    QPixmap pixmap(qreal pixelRatio) const;
    void paint(QPainter &painter, const QRectF &centredIn) const;
    bool operator==(const Icon &) const = default;
};

/// Returns a QIcon for Qt's own widgets. The icon is redrawn for each size, in the current theme.
QIcon toQIcon(const Icon &icon);

} // namespace systole
