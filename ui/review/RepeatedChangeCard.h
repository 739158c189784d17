#pragma once

#include "ui/review/RepeatedChange.h"
#include "ui/review/ReviewModel.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Button;

/// Shows a repeated change, and takes one decision for all its hunks.
class RepeatedChangeCard : public Surface
{
    Q_OBJECT

public:
    RepeatedChangeCard(ReviewModel &review, const RepeatedChange &change, QWidget *parent = nullptr);

    /// Returns the hunks that the decision is for. A hunk that needs a decision of its own is not among them.
    QList<HunkIndex> members() const;
    void choose(HunkChoice choice);

signals:
    void picked(const systole::HunkIndex &hunk);

private:
    QList<HunkIndex> exceptions() const;
    void goToNextException();
    void refresh();

    ReviewModel &m_review;
    RepeatedChange m_change;
    std::optional<HunkIndex> m_shownException;
    SpanLabel *m_title;
    Button *m_exceptions;
    QMap<HunkChoice, Button *> m_choices;
};

} // namespace systole
