#pragma once

#include "ui/activity/ActivityModel.h"
#include "ui/widgets/TextSpan.h"

#include <QStyledItemDelegate>

namespace systole {

/// Paints an ActivityModel entry with its state, its duration, and a bar that shows when in the turn it ran.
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

    /// Paints the time axis into `rect`, which must be as wide as the rows.
    void paintScale(QPainter &painter, const QRect &rect) const;

    /// Returns the bar colours that are in use, each with its label.
    TextSpans legend() const;

private:
    // lengthOf() and extentOf() require an entry that has begun.
    Milliseconds lengthOf(const ToolStatus &status) const;
    QRectF extentOf(const ToolStatus &status, const QRectF &track) const;

    /// Returns the time between two grid lines.
    Milliseconds gridStep() const;

    const ActivityModel &m_model;
    SystemClock m_clock;
};

} // namespace systole
