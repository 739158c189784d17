#pragma once

#include "ui/highlight/HighlightProtocol.h"
#include "ui/textview/PagedText.h"
#include "ui/textview/TextView.h"

class QTextLayout;

namespace systole {

/// Shows a file or a log, read-only, with line numbers.
class DocumentView : public TextView
{
    Q_OBJECT

public:
    explicit DocumentView(QWidget *parent = nullptr);

    const PagedText &text() const { return m_text; }
    /// Replaces the text, and keeps the scroll position.
    void setText(const PagedText &text);
    void setColours(const highlighting::Colours &colours);

    /// `line` starts at 1.
    void goToLine(qint64 line);
    qint64 currentLine() const;
    /// Returns the first and the last line that the selection touches, starting at 1.
    std::pair<qint64, qint64> selectedLines() const;
    TextExtent extentOfLines(qint64 first, qint64 last) const;

protected:
    qreal xOf(TextPosition position) const override;
    qsizetype offsetAt(qint64 row, qreal x) const override;
    void paintRow(QPainter &painter, qint64 row, QPointF origin) override;
    qreal textLeft() const override;
    bool opensLinksWith(Qt::KeyboardModifiers) const override { return true; }

    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    std::unique_ptr<QTextLayout> layOut(qint64 row) const;
    qint64 lineOf(qint64 row) const;
    qreal gutterWidth() const;
    std::optional<TextPosition> targetOf(const QKeyEvent &event) const;
    void updateWidth();

    PagedText m_text;
    highlighting::Colours m_colours;
};

} // namespace systole
