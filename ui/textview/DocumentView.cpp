#include "ui/textview/DocumentView.h"

#include "ui/highlight/SyntaxColours.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Keys.h"

#include <QScrollBar>
#include <QTextLayout>

namespace systole {
namespace {

constexpr int tabColumns = 4;

qreal digitWidth()
{
    return QFontMetricsF(zoomed(codeFont())).horizontalAdvance(u'0');
}

} // namespace

DocumentView::DocumentView(QWidget *parent)
    : TextView(parent)
{
    setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    horizontalScrollBar()->setSingleStep(lineHeight);
}

void DocumentView::setText(const PagedText &text)
{
    m_text = text;
    updateWidth();
    setRows(text.rows());
}

void DocumentView::setColours(const highlighting::Colours &colours)
{
    m_colours = colours;
    viewport()->update();
}

void DocumentView::goToLine(qint64 line)
{
    const qint64 row = m_text.rowOfLine(line - 1);
    reveal(row);
    moveCursor({row, 0}, false);
}

qint64 DocumentView::lineOf(qint64 row) const
{
    return rowCount() == 0 ? 1 : m_text.row(std::min<qint64>(row, rowCount() - 1)).line + 1;
}

qint64 DocumentView::currentLine() const
{
    return lineOf(cursorPosition().row);
}

std::pair<qint64, qint64> DocumentView::selectedLines() const
{
    const auto [start, end] = selection();
    return {lineOf(start.row), lineOf(end.row > start.row && end.offset == 0 ? end.row - 1 : end.row)};
}

TextExtent DocumentView::extentOfLines(qint64 first, qint64 last) const
{
    return {{m_text.rowOfLine(first - 1)},
            {last < m_text.lineCount() ? m_text.rowOfLine(last) : m_text.rowCount()}};
}

std::unique_ptr<QTextLayout> DocumentView::layOut(qint64 row) const
{
    const PagedText::Row shown = m_text.row(row);
    auto layout = std::make_unique<QTextLayout>(withInvisiblesShown(QString::fromUtf8(shown.bytes)),
                                                zoomed(codeFont()));
    if (shown.startsLine)
        layout->setFormats(syntaxFormats(m_colours, shown.line, {0, int(layout->text().size())}));
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::NoWrap);
    option.setTabStopDistance(tabColumns * digitWidth());
    layout->setTextOption(option);
    layout->beginLayout();
    QTextLine line = layout->createLine();
    layout->endLayout();
    line.setPosition(
        {0, std::round((textLineHeight() + QFontMetricsF(layout->font()).capHeight()) / 2) - line.ascent()});
    return layout;
}

qreal DocumentView::xOf(TextPosition position) const
{
    return layOut(position.row)->lineAt(0).cursorToX(int(position.offset));
}

qsizetype DocumentView::offsetAt(qint64 row, qreal x) const
{
    return layOut(row)->lineAt(0).xToCursor(x);
}

qreal DocumentView::gutterWidth() const
{
    return std::ceil(digitWidth() * qreal(std::max<qsizetype>(3, QString::number(m_text.lineCount()).size())))
        + 2 * 16;
}

qreal DocumentView::textLeft() const
{
    return gutterWidth() - horizontalScrollBar()->value();
}

void DocumentView::paintRow(QPainter &painter, qint64 row, QPointF origin)
{
    const bool isCurrent = row == cursorPosition().row && !hasSelection();
    const QColor background = colour(isCurrent ? &Theme::select : &Theme::panel);
    const QRectF whole = rowRect(int(row));
    painter.fillRect(whole, background);
    const auto layout = layOut(row);
    painter.setPen(colour(&Theme::text));
    layout->draw(&painter, origin);
    if (const qreal right =
            layout->lineAt(0).naturalTextWidth() + gutterWidth() + margin - viewport()->width();
        right > horizontalScrollBar()->maximum())
        horizontalScrollBar()->setMaximum(int(right));
    if (isCurrent && hasFocus())
        layout->drawCursor(&painter, origin, int(std::min(cursorPosition().offset, layout->text().size())));

    const QRectF gutter(0, whole.top(), gutterWidth() - 16, whole.height());
    painter.fillRect(gutter.adjusted(0, 0, 8, 0), background);
    if (const PagedText::Row shown = m_text.row(row); shown.startsLine)
        paintSpans(painter, gutter, {},
                   {{QString::number(shown.line + 1), zoomed(codeFont(11)), &Theme::faint}});
}

/// This is an estimate, because only the visible rows are laid out. paintRow() corrects it for a wider row.
void DocumentView::updateWidth()
{
    const qreal needed = gutterWidth() + qreal(m_text.longestRow()) * digitWidth() + margin;
    horizontalScrollBar()->setRange(0, std::max(0, int(needed) - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
}

void DocumentView::resizeEvent(QResizeEvent *event)
{
    if (event->size().width() != event->oldSize().width())
        updateWidth();
    TextView::resizeEvent(event);
}

std::optional<TextPosition> DocumentView::targetOf(const QKeyEvent &event) const
{
    const auto [row, offset] = cursorPosition();
    const bool hasControl = event.modifiers().testFlag(Qt::ControlModifier);
    const auto layout = layOut(std::min<qint64>(row, rowCount() - 1));
    const QTextLayout::CursorMode unit = hasControl ? QTextLayout::SkipWords : QTextLayout::SkipCharacters;
    switch (event.key()) {
    case Qt::Key_Up:
        return TextPosition{row - 1, offset};
    case Qt::Key_Down:
        return TextPosition{row + 1, offset};
    case Qt::Key_PageUp:
        return TextPosition{row - rowsPerPage(), offset};
    case Qt::Key_PageDown:
        return TextPosition{row + rowsPerPage(), offset};
    case Qt::Key_Left:
        return TextPosition{row, layout->previousCursorPosition(int(offset), unit)};
    case Qt::Key_Right:
        return TextPosition{row, layout->nextCursorPosition(int(offset), unit)};
    case Qt::Key_Home:
        return TextPosition{hasControl ? 0 : row, 0};
    case Qt::Key_End:
        return TextPosition{hasControl ? rowCount() : row, layout->text().size()};
    default:
        return std::nullopt;
    }
}

void DocumentView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::SelectAll)) {
        selectAll();
    } else if (const auto target = rowCount() > 0 ? targetOf(*event) : std::nullopt) {
        moveCursor(*target, event->modifiers().testFlag(Qt::ShiftModifier));
        revealCursorColumn();
    } else if (const QList<TextLink> links = linksAtCursor(); isEnter(*event) && !links.isEmpty()) {
        emit linkActivated(links.first().target);
    } else {
        event->ignore();
    }
}

} // namespace systole
