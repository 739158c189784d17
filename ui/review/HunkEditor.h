#pragma once

#include "ui/review/InsetBox.h"

namespace systole {

class Highlighter;

/// Stands in for a hunk's new lines while the user edits them.
class HunkEditor : public InsetBox
{
    Q_OBJECT

public:
    /// `proposal` is what the model wrote, to go back to.
    HunkEditor(const QString &text, const QString &proposal, QWidget *parent);

    /// As a file of that name would be, from now on.
    void colourAs(const QString &fileName, Highlighter &highlighter);

    QString text() const;
    void showProblem(const QString &problem);

private:
    TextLabel *m_problem;
};

} // namespace systole
