#include "ui/widgets/Layouts.h"

#include "ui/widgets/Widgets.h"

namespace systole {

namespace {

template <typename Layout>
Layout *makeLayout(QWidget *parent, const QMargins &margins, int spacing)
{
    auto *layout = new Layout(parent);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

QHBoxLayout *row(QWidget *parent, const QMargins &margins, int spacing)
{
    return makeLayout<QHBoxLayout>(parent, margins, spacing);
}

QVBoxLayout *column(QWidget *parent, const QMargins &margins, int spacing)
{
    return makeLayout<QVBoxLayout>(parent, margins, spacing);
}

QHBoxLayout *addBar(QBoxLayout *to, int height, Qt::Edge line, ColourRole fill)
{
    auto *bar = new Surface(fill, line);
    bar->setFixedHeight(height);
    to->addWidget(bar);
    return row(bar, {16, 0, 16, 0}, 8);
}

void clear(QLayout &layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget *widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

void fixTabOrder(QWidget &container)
{
    const auto takesFocus = [](const QWidget *widget) {
        return widget->focusPolicy() != Qt::NoFocus && !widget->focusProxy();
    };
    QWidget *previous = container.previousInFocusChain();
    while (previous != &container && (!takesFocus(previous) || container.isAncestorOf(previous)))
        previous = previous->previousInFocusChain();
    for (QWidget *child : container.findChildren<QWidget *>()) {
        if (takesFocus(child))
            QWidget::setTabOrder(std::exchange(previous, child), child);
    }
}

} // namespace systole
