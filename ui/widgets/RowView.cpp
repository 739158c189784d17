#include "ui/widgets/RowView.h"

#include "ui/widgets/Accessibility.h"

#include <QAccessible>

namespace systole {

RowView::RowView(QWidget *parent)
    : QAbstractScrollArea(parent)
{
    installAccessibility();
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
}

void RowView::announce(const QString &text)
{
    if (!QAccessible::isActive() || text.isEmpty())
        return;
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    QAccessibleAnnouncementEvent event(this, text);
    QAccessible::updateAccessibility(&event);
#else
    setAccessibleDescription(text);
#endif
}

void RowView::announceCurrentRow()
{
    if (!QAccessible::isActive() || !hasFocus() || currentRow() < 0 || currentRow() >= rowCount())
        return;
    QAccessibleEvent event(this, QAccessible::Focus);
    event.setChild(currentRow());
    QAccessible::updateAccessibility(&event);
}

} // namespace systole
