#pragma once

#include "ui/review/ReviewModel.h"
#include "ui/widgets/Widgets.h"

class QHBoxLayout;

namespace systole {

/// The foot of a review: a row for its buttons, and below that the keys and a count of the choices.
class ReviewFooter : public Surface
{
    Q_OBJECT

public:
    explicit ReviewFooter(Choices choices, QWidget *parent = nullptr);

    QHBoxLayout *buttons() const { return m_buttons; }
    void setTotals(const ReviewModel::Totals &totals);

    /// Returns the text of the button that applies the accepted hunks.
    static QString applyText(const ReviewModel::Totals &totals, bool isOfTrial);

private:
    QHBoxLayout *m_buttons;
    SpanLabel *m_totals;
};

} // namespace systole
