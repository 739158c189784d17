#pragma once

#include "ui/widgets/SpanDelegate.h"

namespace systole {

/// A SpanDelegate that paints a check box before each row's content. The content must be indented by at least
/// `boxRoom`.
class CheckDelegate : public SpanDelegate
{
    Q_OBJECT

public:
    static constexpr int boxRoom = 22;

    using SpanDelegate::SpanDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;

private:
    QRect checkBox(const QRect &rowRect, const QModelIndex &index) const;
};

} // namespace systole
