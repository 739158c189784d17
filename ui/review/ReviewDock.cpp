#include "ui/review/ReviewDock.h"

#include "ui/widgets/Layouts.h"

#include <QEvent>
#include <QWindow>

namespace systole {

ReviewDock::ReviewDock(QWidget *parent)
    : QWidget(parent)
{
    row(this);
    hide();
}

void ReviewDock::add(QWidget *review)
{
    // Otherwise Qt passes the focus from this window to its new parent without activating that one.
    if (QWindow *window = review->windowHandle())
        window->destroy();
    review->setParent(this, Qt::Widget);
    // In Qt 6.8, hiding a QDialog does not count as explicit, and the layout would show the review later.
    review->QWidget::setVisible(false);
    layout()->addWidget(review);
    review->installEventFilter(this);
}

bool ReviewDock::hideReview()
{
    const QWidgetList shown = shownReviews();
    for (QWidget *review : shown)
        review->hide();
    return !shown.isEmpty();
}

bool ReviewDock::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::ShowToParent && watched->parent() == this) {
        for (QWidget *review : shownReviews()) {
            if (review != watched)
                review->hide();
        }
    }
    if ((event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        && isHidden() != shownReviews().isEmpty()) {
        setVisible(isHidden());
        emit toggled();
    }
    return false;
}

QWidgetList ReviewDock::shownReviews() const
{
    QWidgetList reviews = findChildren<QWidget *>(Qt::FindDirectChildrenOnly);
    reviews.removeIf([](const QWidget *review) { return review->isHidden(); });
    return reviews;
}

} // namespace systole
