#pragma once

#include "ui/widgets/TextSpan.h"

#include <QStyledItemDelegate>

class QTreeView;

namespace systole {

/// Paints each item of a list or tree as TextSpans on a rounded row.
class SpanDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    struct Content {
        TextSpans left;
        TextSpans right;
        TextSpans secondLine;
        int indent = 0;
        std::optional<int> chevronIndent; ///< The indent of the expand arrow. Set only for a tree branch.
        int spaceAbove = 0;
    };
    using Describe = std::function<Content(const QModelIndex &)>;

    static constexpr int padding = 16;

    static constexpr int chevronRoom = 20;

    SpanDelegate(int rowHeight, Describe describe, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

protected:
    Content contentOf(const QModelIndex &index) const { return m_describe(index); }

private:
    int m_rowHeight;
    Describe m_describe;
};

/// Paints the rounded background of an item that is selected or has keyboard focus.
void paintSelection(QPainter &painter, const QStyleOptionViewItem &option);

/// Configures `tree` so that a SpanDelegate draws the indentation, the chevrons and the selection.
void setUpForSpanDelegate(QTreeView &tree);

} // namespace systole
