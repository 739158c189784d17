#pragma once

#include "ui/theme/Theme.h"

#include <QBoxLayout>

namespace systole {

/// row() and column() create box layouts without the style's default margins. If `parent` is null, the caller
/// must add the result to another layout.
QHBoxLayout *row(QWidget *parent, const QMargins &margins = {}, int spacing = 0);
QVBoxLayout *column(QWidget *parent, const QMargins &margins = {}, int spacing = 0);

/// Adds a fixed-height bar with a line on one edge to `to`. Returns the bar's row layout.
QHBoxLayout *addBar(QBoxLayout *to, int height, Qt::Edge line, ColourRole fill = &Theme::bg);

/// Removes and deletes the layout's widgets. It is safe to call from a signal of one of those widgets.
void clear(QLayout &layout);

/// Moves the children of `container` to the container's position in the Tab order. Qt puts a widget that is
/// added late at the end of its window's Tab order.
void fixTabOrder(QWidget &container);

} // namespace systole
