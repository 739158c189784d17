#pragma once

#include "ui/review/InsetBox.h"

namespace systole {

class Highlighter;

/// An editor that replaces a hunk's new lines in the diff while the user edits them.
class HunkEditor : public InsetBox
{
    Q_OBJECT

public:
    /// `proposal` is the model's original text, which the user can restore.
    HunkEditor(const QString &text, const QString &proposal, QWidget *parent);

    /// Keeps the text syntax-highlighted, using the grammar for `fileName`.
    void colourAs(const QString &fileName, Highlighter &highlighter);

    QString text() const;
    void showProblem(const QString &problem);

private:
    TextLabel *m_problem;
};

} // namespace systole
