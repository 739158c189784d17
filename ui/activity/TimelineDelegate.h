#pragma once

#include "ui/activity/ActivityModel.h"
#include "ui/widgets/TextSpan.h"

#include <QStyledItemDelegate>

namespace systole {

/// Paints an entry with its state, its time, and a bar that shows when in the turn it ran.
class TimelineDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    static constexpr int rowHeight = 24;

    TimelineDelegate(const ActivityModel &model, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {0, rowHeight};
    }

    /// The time axis, for a header as wide as the rows.
    void paintScale(QPainter &painter, const QRect &rect) const;

    /// The colours that are in use, with their meanings.
    TextSpans legend() const;

private:
    // Both are for an entry that has begun.
    Milliseconds lengthOf(const ToolStatus &status) const;
    QRectF extentOf(const ToolStatus &status, const QRectF &track) const;

    /// The time between two grid lines.
    Milliseconds gridStep() const;

    const ActivityModel &m_model;
    SystemClock m_clock;
};

} // namespace systole
