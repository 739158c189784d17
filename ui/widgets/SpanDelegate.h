#pragma once

#include "ui/widgets/TextSpan.h"

#include <QStyledItemDelegate>

class QTreeView;

namespace systole {

/// Paints the items of a list as Runs on a rounded row.
class SpanDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    struct Content {
        TextSpans left;
        TextSpans right;
        TextSpans secondLine;
        int indent = 0;
        std::optional<int> chevronIndent; ///< For a branch of a tree.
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

/// The rounded row behind an item that is selected or has the keyboard.
void paintSelection(QPainter &painter, const QStyleOptionViewItem &option);

/// Leaves the indentation, the chevrons and the selection to a SpanDelegate.
void makePlain(QTreeView &tree);

} // namespace systole
