#include "ui/theme/RunDelegate.h"

namespace systole {

RunDelegate::RunDelegate(int rowHeight, Describe describe, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_rowHeight(rowHeight)
    , m_describe(std::move(describe))
{
}

void RunDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const bool focused = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    if (option.state & QStyle::State_Selected || focused)
        paintBox(*painter, option.rect.adjusted(8, 0, -8, 0), &Theme::select,
                 focused ? &Theme::accent : nullptr, 4);

    const Content content = m_describe(index);
    QRectF line = option.rect.adjusted(padding + content.indent, 0, -padding, 0);
    line.setHeight(m_rowHeight);
    paintRuns(*painter, line.translated(0, content.secondLine.isEmpty() ? 0 : 1), content.left,
              content.right);
    if (!content.secondLine.isEmpty())
        paintRuns(*painter, line.translated(0, lineHeight - 1), content.secondLine);
}

QSize RunDelegate::sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const
{
    return {0, m_rowHeight + (m_describe(index).secondLine.isEmpty() ? 0 : lineHeight)};
}

} // namespace systole
