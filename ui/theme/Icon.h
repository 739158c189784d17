#pragma once

#include "ui/theme/Theme.h"

#include <QIcon>
#include <QPainter>

namespace systole {

/// One of resources/icons, in a colour.
struct Icon {
    QString name;
    Token token = &Theme::muted;
    int size = 14;

    QPixmap pixmap(qreal pixelRatio) const;
    void paint(QPainter &painter, const QRectF &centredIn) const;
    bool operator==(const Icon &) const = default;
};

/// For Qt's own widgets. It is drawn afresh at each size, in the theme of the moment.
QIcon toQIcon(const Icon &icon);

} // namespace systole
