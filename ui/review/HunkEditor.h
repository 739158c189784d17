#pragma once

#include "ui/review/InsetBox.h"

namespace systole {

/// Stands in for a hunk's new lines while the user edits them.
class HunkEditor : public InsetBox
{
    Q_OBJECT

public:
    /// `proposal` is what the model wrote, to go back to.
    HunkEditor(const QString &text, const QString &proposal, QWidget *parent);

    QString text() const;
    void showProblem(const QString &problem);

private:
    TextLabel *m_problem;
};

} // namespace systole
