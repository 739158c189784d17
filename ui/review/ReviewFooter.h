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
    /// Returns the layout for the buttons that apply, which get a line of their own in a narrow review.
    QHBoxLayout *applyButtons() const { return m_applyButtons; }
    void setTotals(const ReviewModel::Totals &totals);

    /// Returns the text of the button that applies the accepted hunks.
    static QString applyText(const ReviewModel::Totals &totals, bool isOfTrial);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QHBoxLayout *m_allButtons;
    QHBoxLayout *m_buttons;
    QHBoxLayout *m_applyButtons;
    QWidget *m_hints;
    SpanLabel *m_totals;
};

} // namespace systole
