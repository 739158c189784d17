#include "ui/widgets/CheckDelegate.h"

#include "ui/widgets/Box.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QTreeView>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int boxSize = 14;

Qt::CheckState stateOf(const QModelIndex &index)
{
    return index.data(Qt::CheckStateRole).value<Qt::CheckState>();
}

} // namespace

void CheckDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const
{
    SpanDelegate::paint(painter, option, index);
    if (!index.data(Qt::CheckStateRole).isValid())
        return;
    const QRect box = checkBox(option.rect, index);
    if (stateOf(index) == Qt::Unchecked) {
        paintBox(*painter, box, nullptr, &Theme::faint, 4);
    } else {
        paintBox(*painter, box, &Theme::accent, nullptr, 4);
        Icon{stateOf(index) == Qt::Checked ? u"check"_s : u"minus"_s, &Theme::onAccent, 12}.paint(*painter,
                                                                                                  box);
    }
}

bool CheckDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                                const QModelIndex &index)
{
    const auto chevron = contentOf(index).chevronIndent;
    if (auto *tree = qobject_cast<QTreeView *>(parent()); tree && chevron
        && event->type() == QEvent::MouseButtonRelease
        && static_cast<QMouseEvent *>(event)->pos().x() < padding + *chevron + chevronRoom - 4) {
        tree->setExpanded(index, !tree->isExpanded(index));
        return true;
    }
    const bool clicked = event->type() == QEvent::MouseButtonRelease
        && checkBox(option.rect, index)
               .adjusted(-4, -6, 4, 6)
               .contains(static_cast<QMouseEvent *>(event)->pos());
    const bool pressed =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Space;
    return (clicked || pressed)
        && model->setData(index, stateOf(index) == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                          Qt::CheckStateRole);
}

QRect CheckDelegate::checkBox(const QRect &rowRect, const QModelIndex &index) const
{
    return {rowRect.left() + padding + contentOf(index).indent - boxRoom,
            rowRect.top() + (rowRect.height() - boxSize) / 2, boxSize, boxSize};
}

} // namespace systole
