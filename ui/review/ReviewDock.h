#pragma once

#include <QWidget>

namespace systole {

/// The area beside a session's chat that holds its docked reviews. It shows one of them at a time, and hides
/// itself while all are hidden.
class ReviewDock : public QWidget
{
    Q_OBJECT

public:
    explicit ReviewDock(QWidget *parent = nullptr);

    /// Makes `review` a child widget, and leaves it hidden. Giving it another parent takes it out again.
    void add(QWidget *review);
    /// Hides the review that is shown. Returns false if there is none.
    bool hideReview();

signals:
    /// Emitted when the dock has shown or hidden itself.
    void toggled();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidgetList shownReviews() const;
};

} // namespace systole
