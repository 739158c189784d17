#pragma once

#include "ui/review/ReviewModel.h"
#include "ui/widgets/Widgets.h"

class QCheckBox;
class QProgressBar;

namespace systole {

class Button;

/// The top bar of a review: its size, how much of it the user has seen, and the buttons for its window.
class ReviewHeader : public Surface
{
    Q_OBJECT

public:
    /// `subject` says what is under review, such as the session's title.
    ReviewHeader(const ReviewModel &model, const QString &subject, QWidget *parent = nullptr);

    void setTotals(const ReviewModel::Totals &totals);
    void setDocked(bool isDocked);
    void toggleOnlyNew();

signals:
    void onlyNewToggled(bool showsOnlyNew);
    void dockClicked();
    void closeClicked();

private:
    const ReviewModel &m_model;
    QString m_subject;
    SpanLabel *m_heading;
    QProgressBar *m_seenBar;
    SpanLabel *m_seenCount;
    QCheckBox *m_onlyNew;
    Button *m_dock;
};

} // namespace systole
