#include "ui/widgets/SpanDelegate.h"

#include "ui/widgets/Box.h"

#include <QTreeView>

using namespace Qt::StringLiterals;

namespace systole {

SpanDelegate::SpanDelegate(int rowHeight, Describe describe, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_rowHeight(rowHeight)
    , m_describe(std::move(describe))
{
}

void SpanDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                         const QModelIndex &index) const
{
    const Content content = m_describe(index);
    QStyleOptionViewItem row = option;
    row.rect.adjust(0, content.spaceAbove, 0, 0);
    paintSelection(*painter, row);
    QRectF line = row.rect.adjusted(padding + content.indent, 0, -padding, 0);
    line.setHeight(m_rowHeight);
    paintSpans(*painter, line.translated(0, content.secondLine.isEmpty() ? 0 : 1), content.left,
               content.right);
    if (content.chevronIndent)
        paintSpans(*painter,
                   QRectF(option.rect.left() + padding + *content.chevronIndent, line.top(), chevronRoom,
                          m_rowHeight),
                   {TextSpan::of({option.state & QStyle::State_Open ? u"chevron-down"_s : u"chevron-right"_s,
                                  &Theme::faint})});
    if (!content.secondLine.isEmpty())
        paintSpans(*painter, line.translated(0, lineHeight - 1), content.secondLine);
}

QSize SpanDelegate::sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const
{
    const Content content = m_describe(index);
    return {0, content.spaceAbove + m_rowHeight + (content.secondLine.isEmpty() ? 0 : lineHeight)};
}

void paintSelection(QPainter &painter, const QStyleOptionViewItem &option)
{
    const bool focused = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    if (option.state & QStyle::State_Selected || focused)
        paintBox(painter, option.rect.adjusted(8, 0, -8, 0), &Theme::select,
                 focused ? &Theme::accent : nullptr, 4);
}

void setUpForSpanDelegate(QTreeView &tree)
{
    tree.setHeaderHidden(true);
    tree.setIndentation(0);
    tree.setExpandsOnDoubleClick(false);
    tree.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    tree.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

} // namespace systole
