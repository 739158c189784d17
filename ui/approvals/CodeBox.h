#pragma once

#include "ui/widgets/TextRange.h"

#include <QPlainTextEdit>

namespace systole {

class Highlighter;

/// Shows all of a command or a path, wrapped, with a stand-in for each invisible character.
class CodeBox : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// `width` is that of the text.
    CodeBox(const QString &text, int width, QWidget *parent = nullptr);

    /// How many lines it has, if some must be scrolled to.
    std::optional<int> overflow() const;

    void colourAsShell(Highlighter &highlighter);

    /// Draws an amber box around each.
    void mark(const QList<TextRange> &ranges) { m_marks = ranges; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    int m_lines = 0;
    QList<TextRange> m_marks;
};

} // namespace systole
