#pragma once

#include "ui/widgets/TextRange.h"

#include <QPlainTextEdit>

namespace systole {

class Highlighter;

/// Shows a command or a path in full, wrapped, with a visible symbol for each invisible character.
class CodeBox : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// `width` is the width available to the text, in pixels.
    CodeBox(const QString &text, int width, QWidget *parent = nullptr);

    /// Returns the number of wrapped lines if the box must scroll to show them all, and is empty otherwise.
    std::optional<int> overflow() const;

    void colourAsShell(Highlighter &highlighter);

    /// Draws an amber box around each of `ranges`.
    void mark(const QList<TextRange> &ranges) { m_marks = ranges; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    int m_lines = 0;
    QList<TextRange> m_marks;
};

} // namespace systole
