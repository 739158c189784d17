#include "ui/diff/DiffPainter.h"

#include "ui/diff/DiffText.h"
#include "ui/diff/Outline.h"
#include "ui/diff/WordChanges.h"
#include "ui/highlight/SyntaxColours.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/DisplayText.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int signWidth = 22;
constexpr qsizetype maxComparedBytes = 6000;

QString displayText(QByteArrayView bytes)
{
    return withInvisiblesShown(QString::fromUtf8(bytes));
}

QTextLayout::FormatRange struckThrough(const QString &text)
{
    QTextCharFormat format;
    format.setFontStrikeOut(true);
    const QStringView words = QStringView(text).trimmed();
    return {int(words.data() - text.constData()), int(words.size()), format};
}

} // namespace

DiffPainter::DiffPainter(const FileChange &change, DiffStyle style)
    : m_change(change)
{
    setStyle(style);
}

void DiffPainter::setStyle(DiffStyle style)
{
    m_style = style;
    m_characterWidth = QFontMetricsF(zoomed(codeFont())).horizontalAdvance(u'0');
    const QString largest = QString::number(
        std::max({m_change.baseLines().size(), m_change.proposedLines().size(), qsizetype(10)}));
    m_numberWidth =
        QFontMetrics(zoomed(codeFont(11))).horizontalAdvance(largest) + (style == DiffStyle::Split ? 24 : 14);
}

void DiffPainter::setColours(Side side, const highlighting::Colours &colours)
{
    (side == Side::Before ? m_beforeColours : m_afterColours) = colours;
}

int DiffPainter::columnsIn(int width) const
{
    // The margin allows for a fallback font whose characters are slightly wider.
    constexpr int margin = 20;
    return std::max(
        10,
        int(((m_style == DiffStyle::Split ? width / 2 : width) - gutterWidth() - margin) / m_characterWidth));
}

QRect DiffPainter::textArea(const QRect &row, Side side) const
{
    const int half = m_style == DiffStyle::Split ? row.width() / 2 : 0;
    return side == Side::Before ? row.adjusted(gutterWidth(), 0, -half, 0)
                                : row.adjusted(half + 1 + gutterWidth(), 0, 0, 0);
}

int DiffPainter::offsetAt(const QRect &rect, const DiffRow &row, Side side, int x) const
{
    const LinePiece &piece = row.pieceOn(side);
    QTextLayout layout(
        displayText(m_change.linesOn(side)[row.lineOn(side)].sliced(piece.byteStart, piece.byteCount)),
        zoomed(codeFont()));
    return piece.textStart + layOut(layout).xToCursor(x - textArea(rect, side).left());
}

void DiffPainter::paint(QPainter &painter, const QRect &rect, const DiffRow &row, const HunkState &state,
                        const Marks &marks) const
{
    using Kind = DiffRow::Kind;
    const int hunk = row.kind == Kind::Change ? row.hunk : DiffRow::none;
    const auto cell = [&](Side side, const LinePiece &piece) {
        const int line = row.lineOn(side);
        return Cell{side,
                    line,
                    hunk,
                    state.choice == HunkChoice::Reject,
                    piece,
                    row.restIsLeftOut,
                    marks.line == DiffLine{side, line},
                    marks};
    };
    const Cell before = cell(Side::Before, row.beforePiece);
    const Cell after = cell(Side::After, row.afterPiece);
    if (row.kind == Kind::HiddenHunk) {
        painter.fillRect(rect, colour(&Theme::panel));
        paintSpans(painter, rect.adjusted(15, 0, 0, 0),
                   {TextSpan::of({u"eye"_s, &Theme::faint}),
                    {describeRow({m_change}, row), uiFont(11), &Theme::faint}});
    } else if (row.kind == Kind::Fold) {
        painter.fillRect(rect, colour(&Theme::panel));
        paintSpans(
            painter, rect.adjusted(15, 0, 0, 0),
            {TextSpan::of({u"unfold"_s, &Theme::faint}),
             {tr("%n unchanged line(s)", nullptr, row.hiddenLines), uiFont(11), &Theme::faint},
             {scopeOf(m_change.baseLines(), row.before + row.hiddenLines), codeFont(11), &Theme::faint, 12}});
    } else if (m_style != DiffStyle::Split) {
        paintCell(painter, rect, row.after == DiffRow::none ? before : after);
        paintNumber(painter, rect, 0, before);
        paintNumber(painter, rect, 1, after);
    } else {
        const QRect left(rect.left(), rect.top(), rect.width() / 2, rect.height());
        const QRect right = rect.adjusted(left.width() + 1, 0, 0, 0);
        paintCell(painter, left, before);
        paintCell(painter, right, after);
        paintNumber(painter, left, 0, before);
        paintNumber(painter, right, 0, after);
        painter.fillRect(left.right() + 1, rect.top(), 1, rect.height(), colour(&Theme::border));
    }
}

const MovedLines *DiffPainter::moveOf(const Cell &cell)
{
    const auto found = std::ranges::find_if(cell.marks.moves, [&cell](const MovedLines &move) {
        return move.side == cell.side && cell.line >= move.lines.start && cell.line < move.lines.end();
    });
    return found == cell.marks.moves.end() ? nullptr : &*found;
}

/// Returns the line at the same offset on the other side of the hunk, or DiffRow::none.
int DiffPainter::counterpart(const Cell &cell) const
{
    if (cell.hunk == DiffRow::none)
        return DiffRow::none;
    // All changes to a renamed file count as one hunk, so the row's index cannot be used.
    const Hunk &hunk = *std::ranges::upper_bound(
        m_change.hunks(), cell.line, {}, [&cell](const Hunk &each) { return each.on(cell.side).end(); });
    const LineRange &own = hunk.on(cell.side);
    const LineRange &other = cell.side == Side::Before ? hunk.after : hunk.before;
    const int offset = cell.line - own.start;
    return offset < other.count ? other.start + offset : DiffRow::none;
}

QString DiffPainter::lineEndNote(const Cell &cell) const
{
    if (cell.hunk == DiffRow::none)
        return {};
    const QByteArray &line = m_change.linesOn(cell.side)[cell.line];
    if (!line.endsWith('\n'))
        return tr("no line break at the end");
    const QByteArray other =
        m_change.linesOn(cell.side == Side::Before ? Side::After : Side::Before).value(counterpart(cell));
    if (other.endsWith('\n') && other.endsWith("\r\n") != line.endsWith("\r\n"))
        return line.endsWith("\r\n") ? u"CRLF"_s : u"LF"_s;
    return {};
}

int DiffPainter::gutterWidth() const
{
    return (m_style == DiffStyle::Split ? 1 : 2) * m_numberWidth + signWidth;
}

void DiffPainter::paintNumber(QPainter &painter, const QRect &rect, int column, const Cell &cell) const
{
    QFont font = zoomed(codeFont(11));
    font.setBold(cell.isCurrent);
    if (cell.piece.byteStart == 0)
        paintSpans(painter,
                   QRectF(rect.left() + column * m_numberWidth, rect.top(), m_numberWidth, rect.height()), {},
                   {{QString::number(cell.line + 1), font, cell.isCurrent ? &Theme::accent : &Theme::faint}});
}

void DiffPainter::paintCell(QPainter &painter, const QRect &rect, const Cell &cell) const
{
    if (cell.line == DiffRow::none) {
        painter.fillRect(rect, colour(&Theme::panel));
        return;
    }
    const bool added = cell.side == Side::After;
    if (cell.hunk != DiffRow::none && !cell.rejected)
        painter.fillRect(rect, colour(moveOf(cell) ? &Theme::select : added ? &Theme::addBg : &Theme::delBg));
    if (cell.piece.byteStart < 0)
        return;
    if (cell.hunk != DiffRow::none && cell.piece.byteStart == 0 && (added || !cell.rejected))
        paintSpans(painter, rect.adjusted(gutterWidth() - signWidth + 7, 0, 0, 0),
                   {{added ? u"+"_s : u"-"_s, zoomed(codeFont()),
                     cell.rejected ? &Theme::faint
                         : added   ? &Theme::green
                                   : &Theme::red}});
    paintText(painter, rect.adjusted(gutterWidth(), 0, 0, 0), cell);
}

QList<TextRange> DiffPainter::changedWordsOf(const Cell &cell) const
{
    const int other = counterpart(cell);
    if (other == DiffRow::none || cell.rejected || moveOf(cell))
        return {};
    const bool added = cell.side == Side::After;
    const QByteArray &before = m_change.baseLines()[added ? other : cell.line];
    const QByteArray &after = m_change.proposedLines()[added ? cell.line : other];
    if (std::max(before.size(), after.size()) > maxComparedBytes)
        return {};
    const WordChanges words =
        changedWords(displayText(withoutLineEnd(before)), displayText(withoutLineEnd(after)));
    return added ? words.after : words.before;
}

/// Returns the ranges of the whole line that get a colour behind their text, the topmost last.
QList<std::pair<TextRange, ColourRole>> DiffPainter::backgroundsOf(const Cell &cell) const
{
    QList<std::pair<TextRange, ColourRole>> ranges;
    for (const TextRange &word : changedWordsOf(cell))
        ranges.append({word, cell.side == Side::After ? &Theme::addWord : &Theme::delWord});
    if (const QString &sought = cell.marks.sought; !sought.isEmpty()) {
        // A match may begin in the row before, or end in the next.
        const QByteArray &line = m_change.linesOn(cell.side)[cell.line];
        const bool isShort = line.size() <= maxComparedBytes;
        const QString text =
            QString::fromUtf8(isShort ? line : line.sliced(cell.piece.byteStart, cell.piece.byteCount));
        for (qsizetype start = text.indexOf(sought, 0, Qt::CaseInsensitive); start >= 0;
             start = text.indexOf(sought, start + sought.size(), Qt::CaseInsensitive))
            ranges.append(
                {{int(start) + (isShort ? 0 : cell.piece.textStart), int(sought.size())}, &Theme::amberLine});
    }
    if (cell.marks.match && cell.marks.match->first == DiffLine{cell.side, cell.line})
        ranges.append({cell.marks.match->second, &Theme::amberMark});
    if (cell.marks.selectedSide == cell.side)
        ranges.append({cell.marks.selected, &Theme::accent});
    return ranges;
}

QTextLine DiffPainter::layOut(QTextLayout &layout) const
{
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setFlags(QTextOption::IncludeTrailingSpaces);
    option.setTabStopDistance(tabColumns * m_characterWidth);
    layout.setTextOption(option);
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    return line;
}

void DiffPainter::paintText(QPainter &painter, const QRect &rect, const Cell &cell) const
{
    const QByteArrayView wholeLine = withoutLineEnd(m_change.linesOn(cell.side)[cell.line]);
    const QString text = displayText(wholeLine.sliced(cell.piece.byteStart, cell.piece.byteCount));
    const bool added = cell.side == Side::After;
    const bool struck = cell.rejected && cell.hunk != DiffRow::none && added;

    QTextLayout layout(text, zoomed(codeFont()));
    layout.setFormats(struck ? QList{struckThrough(text)}
                             : syntaxFormats(added ? m_afterColours : m_beforeColours, cell.line,
                                             {cell.piece.textStart, int(text.size())}));
    const QTextLine line = layOut(layout);

    painter.save();
    painter.setClipRect(rect.adjusted(-2, 0, 0, 0));
    for (const auto &[word, role] : backgroundsOf(cell)) {
        // The strong colours are thinned, so that the text keeps its own.
        painter.setOpacity(role == &Theme::accent || role == &Theme::amberMark ? 0.4 : 1);
        const int start = std::max(0, word.start - cell.piece.textStart);
        const int end = std::min<int>(text.size(), word.start + word.length - cell.piece.textStart);
        if (start < end)
            paintBox(painter,
                     QRectF(QPointF(line.cursorToX(start) - 1, 1),
                            QPointF(line.cursorToX(end) + 1, rect.height() - 1))
                         .translated(rect.topLeft()),
                     role, nullptr, 2);
    }
    painter.setOpacity(1);
    painter.setPen(colour(struck ? &Theme::faint : &Theme::text));
    const qreal baseline = std::round((rect.height() + QFontMetricsF(layout.font()).capHeight()) / 2);
    line.draw(&painter, QPointF(rect.left(), rect.top() + baseline - line.ascent()));
    const QString note = cell.restIsLeftOut        ? u"…"_s
        : cell.piece.byteEnd() == wholeLine.size() ? lineEndNote(cell)
                                                   : QString();
    paintSpans(painter, QRectF(rect).adjusted(line.naturalTextWidth() + 6, 0, 0, 0),
               {{note, uiFont(11), &Theme::amber}});
    if (const MovedLines *move = moveOf(cell);
        move && move->lines.start == cell.line && cell.piece.byteEnd() == wholeLine.size())
        paintSpans(painter, QRectF(rect).adjusted(line.naturalTextWidth() + 24, 0, -8, 0),
                   {{move->note, uiFont(11), &Theme::accent}});
    painter.restore();
}

} // namespace systole
