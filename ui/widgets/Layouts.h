#pragma once

#include "ui/theme/Theme.h"

#include <QBoxLayout>

namespace systole {

/// Layouts without the style's margins. Without a parent, add them to another layout.
QHBoxLayout *row(QWidget *parent, const QMargins &margins = {}, int spacing = 0);
QVBoxLayout *column(QWidget *parent, const QMargins &margins = {}, int spacing = 0);

/// A bar of fixed height with a line on one edge, and a row layout in it.
QHBoxLayout *addBar(QBoxLayout *to, int height, Qt::Edge line, Token fill = &Theme::bg);

/// Takes out and deletes its widgets, even from within one of their signals.
void clear(QLayout &layout);

/// Qt puts a widget that is added late at the end of its window's Tab order. This moves those in `container`
/// to where that stands.
void fixTabOrder(QWidget &container);

} // namespace systole
