#pragma once

#include "ui/theme/Painting.h"

#include <QStyledItemDelegate>

namespace systole {

/// Paints the items of a list as Runs on a rounded row.
class RunDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    struct Content {
        Runs left;
        Runs right;
        Runs secondLine;
        int indent = 0;
    };
    using Describe = std::function<Content(const QModelIndex &)>;

    static constexpr int padding = 16;

    RunDelegate(int rowHeight, Describe describe, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

protected:
    Content contentOf(const QModelIndex &index) const { return m_describe(index); }

private:
    int m_rowHeight;
    Describe m_describe;
};

} // namespace systole
