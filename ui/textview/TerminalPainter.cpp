#include "ui/textview/TerminalPainter.h"

#include "ui/theme/Theme.h"

#include <QFontMetricsF>

namespace systole {
namespace {

QColor namedColour(int index)
{
    // The first and the last of the eight are black and white, whichever of the two is the theme's text.
    constexpr std::array<ColourRole, 8> onDark{&Theme::border, &Theme::red,      &Theme::green,
                                               &Theme::amber,  &Theme::function, &Theme::keyword,
                                               &Theme::type,   &Theme::muted};
    constexpr int brightBlack = 8;
    constexpr int brightWhite = 15;
    if (index == brightBlack)
        return colour(&Theme::faint);
    if (index == brightWhite)
        return colour(isDarkTheme() ? &Theme::text : &Theme::bg);
    if (!isDarkTheme() && (index == 0 || index == 7))
        return colour(index == 0 ? &Theme::text : &Theme::control);
    return colour(onDark.at(index % onDark.size()));
}

/// After the 16 named colours come a cube of 6 by 6 by 6 colours, and 24 greys.
QColor cellColour(int value, ColourRole standard)
{
    constexpr int cubeStart = 16;
    constexpr int greyStart = 232;
    if (value < 0)
        return colour(standard);
    if (value >= CellStyle::trueColour)
        return QColor::fromRgb(QRgb(value));
    if (value < cubeStart)
        return namedColour(value);
    if (const int grey = 8 + 10 * ((value & 0xff) - greyStart); value >= greyStart)
        return {grey, grey, grey};
    const auto level = [cube = value - cubeStart](int step) {
        return cube / step % 6 == 0 ? 0 : 55 + 40 * (cube / step % 6);
    };
    return {level(36), level(6), level(1)};
}

/// Programs choose their colours for a palette that they only guess, so some pairs would be unreadable.
QColor readableOn(const QColor &background, const QColor &wanted)
{
    constexpr int leastContrast = 64;
    const auto contrastOf = [&background](const QColor &other) {
        return std::abs(qGray(other.rgb()) - qGray(background.rgb()));
    };
    return contrastOf(wanted) >= leastContrast
        ? wanted
        : std::ranges::max(colour(&Theme::text), colour(&Theme::bg), {}, contrastOf);
}

bool isAscii(const QString &text)
{
    return std::ranges::all_of(text, [](QChar character) { return character.unicode() < 0x80; });
}

/// Returns true for the characters that must touch their neighbours: lines, blocks and Powerline's arrows.
bool fillsItsCell(QChar character)
{
    return (character >= u'\u2500' && character <= u'\u259f')
        || (character >= u'\ue0b0' && character <= u'\ue0bf');
}

} // namespace

TerminalPainter::TerminalPainter()
    : m_font(zoomed(codeFont()))
    , m_cellWidth(QFontMetricsF(m_font).horizontalAdvance(u'0'))
    , m_baseline(std::round((textLineHeight() + QFontMetricsF(m_font).capHeight()) / 2))
{
    m_font.setKerning(false);
}

void TerminalPainter::paintLine(QPainter &painter, const TerminalLine &line, QPointF origin) const
{
    for (const CellRun &run : line.runs) {
        paintRun(painter, run, origin);
        origin.rx() += run.columns() * m_cellWidth;
    }
}

void TerminalPainter::paintRun(QPainter &painter, const CellRun &run, QPointF origin) const
{
    const CellStyle &style = run.style;
    QColor foreground = cellColour(style.foreground, &Theme::text);
    QColor background = cellColour(style.background, &Theme::panel);
    if (style.isReversed)
        std::swap(foreground, background);
    if (background != colour(&Theme::panel))
        painter.fillRect(QRectF(origin, QSizeF(run.columns() * m_cellWidth, textLineHeight())), background);

    QFont font = m_font;
    if (style.isBold || style.isItalic || style.isUnderlined || style.isStruckOut) {
        font.setBold(style.isBold);
        font.setItalic(style.isItalic);
        font.setUnderline(style.isUnderlined);
        font.setStrikeOut(style.isStruckOut);
    }
    painter.setFont(font);
    painter.setPen(std::ranges::any_of(run.text, fillsItsCell) ? foreground
                                                               : readableOn(background, foreground));
    if (isAscii(run.text)) {
        painter.drawText(origin + QPointF(0, m_baseline), run.text);
        return;
    }
    // Other characters may come from another font, whose advance differs from a cell's width.
    QRectF cell(origin, QSizeF(run.isWide ? 2 * m_cellWidth : m_cellWidth, textLineHeight()));
    for (int index = 0; index < run.cells; ++index, cell.translate(cell.width(), 0))
        paintCell(painter, run.cells == 1 ? run.text : run.text.mid(index, 1), cell);
}

void TerminalPainter::paintCell(QPainter &painter, const QString &text, const QRectF &cell) const
{
    if (text.isEmpty() || text == u" ")
        return;
    if (!fillsItsCell(text.front())) {
        painter.drawText(cell.topLeft() + QPointF(0, m_baseline), text);
        return;
    }
    const QFontMetricsF metrics(m_font);
    const QTransform former = painter.transform();
    painter.translate(cell.topLeft());
    painter.scale(1, cell.height() / metrics.height());
    painter.drawText(QPointF(0, metrics.ascent()), text);
    painter.setTransform(former);
}

void TerminalPainter::paintPreedit(QPainter &painter, const QString &text, QPointF origin) const
{
    QFont font = m_font;
    font.setUnderline(true);
    painter.fillRect(QRectF(origin, QSizeF(QFontMetricsF(font).horizontalAdvance(text), textLineHeight())),
                     colour(&Theme::select));
    painter.setFont(font);
    painter.setPen(colour(&Theme::text));
    painter.drawText(origin + QPointF(0, m_baseline), text);
}

void TerminalPainter::paintCursor(QPainter &painter, const TerminalLine &line, int column,
                                  TerminalFrame::Cursor shape, QPointF origin, bool hasFocus) const
{
    using enum TerminalFrame::Cursor;
    const qsizetype start = line.offsetAt(column);
    const bool isWide = line.offsetAt(column + 1) == start && start < line.text().size();
    const QRectF cell(origin.x() + column * m_cellWidth, origin.y() + 2, (isWide ? 2 : 1) * m_cellWidth,
                      textLineHeight() - 4);
    if (shape == Hidden)
        return;
    if (!hasFocus) {
        painter.setPen(colour(&Theme::faint));
        painter.drawRect(cell.adjusted(0, 0, -1, -1));
    } else if (shape == Block) {
        painter.fillRect(cell, colour(&Theme::text));
        painter.setFont(m_font);
        painter.setPen(colour(&Theme::panel));
        paintCell(painter, line.text().mid(start, line.offsetAt(column + (isWide ? 2 : 1)) - start),
                  cell.adjusted(0, -2, 0, 2));
    } else {
        painter.fillRect(shape == Bar ? QRectF(cell.topLeft(), QSizeF(2, cell.height()))
                                      : cell.adjusted(0, cell.height() - 2, 0, 0),
                         colour(&Theme::text));
    }
}

} // namespace systole
