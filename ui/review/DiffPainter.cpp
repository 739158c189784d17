#include "ui/review/DiffPainter.h"

#include "ui/highlight/Highlighter.h"

#include <QTextLayout>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int signWidth = 22;
constexpr int buttonWidth = 88;
constexpr int tabColumns = 4;
constexpr qsizetype maxLaidOutBytes = 4000;

using Kind = DiffRow::Kind;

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

void paintToggle(QPainter &painter, const QRect &rect, const QString &text, const QString &icon, Token tone,
                 Token fill)
{
    paintBox(painter, rect, fill ? fill : &Theme::bg, fill ? tone : &Theme::control, 4);
    const Token token = fill ? tone : &Theme::text;
    const Runs runs{
        {.text = text, .font = uiFont(12, QFont::Medium), .token = token, .icon = {icon, token, 12}}};
    paintRuns(painter, QRectF(rect).adjusted(std::max(2.0, (rect.width() - widthOf(runs)) / 2), 0, 0, 0),
              runs);
}

} // namespace

DiffPainter::DiffPainter(const FileChange &change, DiffStyle style)
    : m_change(change)
    , m_style(style)
    , m_characterWidth(QFontMetricsF(codeFont()).horizontalAdvance(u'0'))
{
    const QString largest =
        QString::number(std::max({change.baseLines().size(), change.proposedLines().size(), qsizetype(10)}));
    m_numberWidth =
        QFontMetrics(codeFont(11)).horizontalAdvance(largest) + (style == DiffStyle::Split ? 24 : 14);
}

void DiffPainter::setColours(Side side, const highlighting::Colours &colours)
{
    (side == Side::Before ? m_beforeColours : m_afterColours) = colours;
}

int DiffPainter::heightOf(const DiffRow &row)
{
    return row.kind == Kind::Header ? 36 : row.kind == Kind::Fold ? 24 : lineHeight;
}

int DiffPainter::overflow(const QList<DiffRow> &rows, int width) const
{
    // No character is wider than its bytes are many, so this errs on the side of too much room.
    const auto columns = [](const QByteArray &line) {
        return line.size() + line.count('\t') * (tabColumns - 1);
    };
    qsizetype longest = 0;
    for (const DiffRow &row : rows) {
        if (row.kind == Kind::Context || row.kind == Kind::Change)
            longest = std::max({longest, columns(m_change.baseLines().value(row.before)),
                                columns(m_change.proposedLines().value(row.after))});
    }
    const int room = (m_style == DiffStyle::Split ? width / 2 : width) - gutterWidth();
    return std::max(0, int(longest * m_characterWidth) - room);
}

QRect DiffPainter::acceptButton(const QRect &header)
{
    return rejectButton(header).translated(-buttonWidth - 4, 0);
}

QRect DiffPainter::rejectButton(const QRect &header)
{
    return {header.right() - 15 - buttonWidth, header.top() + 6, buttonWidth, 24};
}

void DiffPainter::paint(QPainter &painter, const QRect &rect, const DiffRow &row, HunkState state,
                        int scrollX) const
{
    const int hunk = row.kind == Kind::Change ? row.hunk : DiffRow::none;
    const Cell before{Side::Before, row.before, hunk, !state.accepted};
    const Cell after{Side::After, row.after, hunk, !state.accepted};
    if (row.kind == Kind::Header) {
        paintHeader(painter, rect, row.hunk, state);
    } else if (row.kind == Kind::Fold) {
        painter.fillRect(rect, colour(&Theme::panel));
        paintRuns(painter, rect.adjusted(15, 0, 0, 0),
                  {Run::of({u"unfold"_s, &Theme::faint}),
                   {tr("%n unchanged line(s)", nullptr, row.hiddenLines), uiFont(11), &Theme::faint}});
    } else if (m_style == DiffStyle::Unified) {
        paintCell(painter, rect, row.after == DiffRow::none ? before : after, scrollX);
        paintNumber(painter, rect, 0, row.before);
        paintNumber(painter, rect, 1, row.after);
    } else {
        const QRect left(rect.left(), rect.top(), rect.width() / 2, rect.height());
        const QRect right = rect.adjusted(left.width() + 1, 0, 0, 0);
        paintCell(painter, left, before, scrollX);
        paintCell(painter, right, after, scrollX);
        paintNumber(painter, left, 0, row.before);
        paintNumber(painter, right, 0, row.after);
        painter.fillRect(left.right() + 1, rect.top(), 1, rect.height(), colour(&Theme::border));
    }
    if (state.current)
        painter.fillRect(0, rect.top(), 2, rect.height(), colour(&Theme::accent));
}

const QByteArrayList &DiffPainter::linesOf(Side side) const
{
    return side == Side::Before ? m_change.baseLines() : m_change.proposedLines();
}

/// The line at the same place on the hunk's other side.
int DiffPainter::counterpart(const Cell &cell) const
{
    if (cell.hunk == DiffRow::none)
        return DiffRow::none;
    const Hunk &hunk = m_change.hunks()[cell.hunk];
    const LineRange &own = cell.side == Side::Before ? hunk.before : hunk.after;
    const LineRange &other = cell.side == Side::Before ? hunk.after : hunk.before;
    const int offset = cell.line - own.start;
    return offset < other.count ? other.start + offset : DiffRow::none;
}

QString DiffPainter::lineEndNote(const Cell &cell) const
{
    if (cell.hunk == DiffRow::none)
        return {};
    const QByteArray &line = linesOf(cell.side)[cell.line];
    if (!line.endsWith('\n'))
        return tr("no line break at the end");
    const QByteArray other =
        linesOf(cell.side == Side::Before ? Side::After : Side::Before).value(counterpart(cell));
    if (other.endsWith('\n') && other.endsWith("\r\n") != line.endsWith("\r\n"))
        return line.endsWith("\r\n") ? u"CRLF"_s : u"LF"_s;
    return {};
}

int DiffPainter::gutterWidth() const
{
    return (m_style == DiffStyle::Split ? 1 : 2) * m_numberWidth + signWidth;
}

void DiffPainter::paintHeader(QPainter &painter, const QRect &rect, int hunk, HunkState state) const
{
    painter.fillRect(rect, colour(&Theme::border));
    painter.fillRect(rect.adjusted(0, 1, 0, -1), colour(state.current ? &Theme::select : &Theme::raised));
    const QString title = m_change.base()    ? hunkTitle(m_change, hunk)
        : m_change.proposedLines().isEmpty() ? tr("a new, empty file")
                                             : tr("a new file");
    paintRuns(painter, rect.adjusted(16, 0, -2 * buttonWidth - 36, 0),
              {{tr("Hunk %1").arg(hunk + 1), uiFont(12, QFont::DemiBold)}, Run::hint(title, 10)});
    paintToggle(painter, acceptButton(rect), state.accepted ? tr("Accepted") : tr("Accept"), u"check"_s,
                &Theme::green, state.accepted ? &Theme::addBg : nullptr);
    paintToggle(painter, rejectButton(rect), state.accepted ? tr("Reject") : tr("Rejected"), u"cross"_s,
                &Theme::red, state.accepted ? nullptr : &Theme::delBg);
}

void DiffPainter::paintNumber(QPainter &painter, const QRect &rect, int column, int line) const
{
    if (line != DiffRow::none)
        paintRuns(painter,
                  QRectF(rect.left() + column * m_numberWidth, rect.top(), m_numberWidth, rect.height()), {},
                  {{QString::number(line + 1), codeFont(11), &Theme::faint}});
}

void DiffPainter::paintCell(QPainter &painter, const QRect &rect, const Cell &cell, int scrollX) const
{
    if (cell.line == DiffRow::none) {
        painter.fillRect(rect, colour(&Theme::panel));
        return;
    }
    const bool added = cell.side == Side::After;
    if (cell.hunk != DiffRow::none && !cell.rejected)
        painter.fillRect(rect, colour(added ? &Theme::addBg : &Theme::delBg));
    if (cell.hunk != DiffRow::none && (added || !cell.rejected))
        paintRuns(painter, rect.adjusted(gutterWidth() - signWidth + 7, 0, 0, 0),
                  {{added ? u"+"_s : u"-"_s, codeFont(),
                    cell.rejected ? &Theme::faint
                        : added   ? &Theme::green
                                  : &Theme::red}});
    paintText(painter, rect.adjusted(gutterWidth(), 0, 0, 0), cell, scrollX);
}

void DiffPainter::paintText(QPainter &painter, const QRect &rect, const Cell &cell, int scrollX) const
{
    // Of a very long line, only the stretch in view is laid out.
    const QByteArrayView bytes = withoutLineEnd(linesOf(cell.side)[cell.line]);
    const bool isLong = bytes.size() > maxLaidOutBytes;
    const qsizetype skipped = isLong ? std::min<qsizetype>(bytes.size(), scrollX / m_characterWidth) : 0;
    const QString text =
        displayText(bytes.sliced(skipped, std::min(maxLaidOutBytes, bytes.size() - skipped)));
    const bool struck = cell.rejected && cell.hunk != DiffRow::none && cell.side == Side::After;

    const QFont font = codeFont();
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setFlags(QTextOption::IncludeTrailingSpaces);
    option.setTabStopDistance(tabColumns * m_characterWidth);
    layout.setTextOption(option);
    if (struck)
        layout.setFormats({struckThrough(text)});
    else if (!isLong)
        layout.setFormats(
            Highlighter::formats(cell.side == Side::Before ? m_beforeColours : m_afterColours, cell.line));
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();

    painter.save();
    painter.setClipRect(rect.adjusted(-2, 0, 0, 0));
    const qreal x = rect.left() - scrollX + skipped * m_characterWidth;
    if (const int other = counterpart(cell); other != DiffRow::none && !cell.rejected && !isLong) {
        const bool added = cell.side == Side::After;
        const QByteArrayView otherBytes = withoutLineEnd(linesOf(added ? Side::Before : Side::After)[other]);
        const QString otherText = displayText(otherBytes.first(std::min(maxLaidOutBytes, otherBytes.size())));
        const WordChanges words = added ? changedWords(otherText, text) : changedWords(text, otherText);
        for (const TextRange &word : added ? words.after : words.before)
            paintBox(painter,
                     QRectF(QPointF(x + line.cursorToX(word.start) - 1, rect.top() + 1),
                            QPointF(x + line.cursorToX(word.start + word.length) + 1, rect.bottom())),
                     added ? &Theme::addWord : &Theme::delWord, nullptr, 2);
    }
    painter.setPen(colour(struck ? &Theme::faint : &Theme::text));
    const qreal baseline = std::round((rect.height() + QFontMetricsF(font).capHeight()) / 2);
    line.draw(&painter, {x, rect.top() + baseline - line.ascent()});
    paintRuns(painter, QRectF(x + line.naturalTextWidth() + 12, rect.top(), rect.width(), rect.height()),
              {{lineEndNote(cell), uiFont(11), &Theme::amber}});
    painter.restore();
}

} // namespace systole
