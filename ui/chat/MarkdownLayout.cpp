#include "ui/chat/MarkdownLayout.h"

#include "ui/chat/FileLinks.h"
#include "ui/highlight/SyntaxColours.h"

#include <QCoreApplication>

#include <numeric>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int listIndent = 24;
constexpr int quoteIndent = 14;
constexpr int cellPadding = 10;
constexpr int codePadding = 12;
constexpr int codeHeaderHeight = 28;

QRect indented(const QRect &area, const MarkdownBlock &block)
{
    return area.adjusted(
        std::min(block.listDepth * listIndent + block.quoteDepth * quoteIndent, area.width() / 2), 0, 0, 0);
}

void addMargins(RowLayout &layout, const QRect &area, const MarkdownBlock &block, int bottom)
{
    for (int level = 0; level < block.quoteDepth; ++level)
        layout.addBox(QRectF(area.left() + level * quoteIndent, area.top(), 2, bottom - area.top()),
                      &Theme::control);
    if (!block.marker.isEmpty())
        layout.addSpans(QRectF(indented(area, block).left() - 66, area.top(), 60, textLineHeight()), {},
                        {{block.marker, uiFont(), &Theme::faint}});
}

QFont cellFont(qsizetype tableRow)
{
    return uiFont(13, tableRow == 0 ? QFont::DemiBold : QFont::Normal);
}

/// Returns the column widths. Narrow columns keep their natural width, and the other columns share the
/// remaining room. Only the table's first slice is measured.
QList<qreal> columnWidths(const MarkdownBlock &table, qreal room)
{
    const qreal slack = table.cells.size() > TableRow::maxRows ? 16 : 0;
    QList<qreal> widths;
    QList<qsizetype> narrowestFirst;
    for (qsizetype column = 0; column < table.alignments.size(); ++column) {
        qreal widest = 0;
        for (qsizetype line = 0; line < std::min<qsizetype>(table.cells.size(), TableRow::maxRows); ++line)
            widest = std::max(widest, RowLayout::naturalWidth(table.cells[line][column], cellFont(line)));
        widths.append(widest + 2 * cellPadding + slack);
        narrowestFirst.append(column);
    }
    std::ranges::sort(narrowestFirst, {}, [&widths](qsizetype column) { return widths[column]; });
    qsizetype left = widths.size();
    for (const qsizetype column : std::as_const(narrowestFirst)) {
        widths[column] = std::floor(std::min(widths[column], room / left--));
        room -= widths[column];
    }
    return widths;
}

/// Returns the box of one slice. The box extends past its row and is clipped, so that only the corners of the
/// whole block are rounded.
QRectF sliceBox(const QRectF &rect, bool isFirst, bool isLast)
{
    constexpr int overhang = 10;
    return rect.adjusted(0, isFirst ? 0 : -overhang, 0, isLast ? 0 : overhang);
}

void addCodeHeader(RowLayout &layout, const QRect &box, const MarkdownBlock &block,
                   const QString &languageName)
{
    const TextSpans copy{{.text = QCoreApplication::translate("Chat", "Copy"),
                          .font = uiFont(12),
                          .token = &Theme::muted,
                          .icon = {u"copy"_s}}};
    const QRectF header(box.left() + codePadding, box.top(), box.width() - 2 * codePadding, codeHeaderHeight);
    layout.addSpans(header, {TextSpan::hint(languageName.isEmpty() ? block.language : languageName)}, copy);
    layout.addAction(header.adjusted(header.width() - widthOf(copy) - 6, 0, 6, 0),
                     CopyText{block.content.text});
}

} // namespace

int layOutProse(RowLayout &layout, const QRect &area, const MarkdownBlock &block)
{
    const QRect inner = indented(area, block);
    RowLayout::TextOptions options{.token = block.quoteDepth > 0 ? &Theme::muted : &Theme::text};
    if (block.kind == MarkdownBlock::Kind::Heading) {
        options.font = uiFont(block.headingLevel == 1       ? 17
                                  : block.headingLevel == 2 ? 15
                                                            : 13,
                              QFont::DemiBold);
        options.lineHeight = 24;
    }

    int bottom = inner.top() + 9;
    if (block.kind == MarkdownBlock::Kind::Rule)
        layout.addBox(QRectF(inner.left(), inner.top() + 4, inner.width(), 1), &Theme::border);
    else
        bottom = inner.top()
            + layout.addText(inner.topLeft(), inner.width(), withFileLinks(block.content), options);
    addMargins(layout, area, block, bottom);
    return bottom;
}

int layOutTable(RowLayout &layout, const QRect &area, const TableRow &slice)
{
    const MarkdownBlock &table = *slice.block;
    const QRect inner = indented(area, table);
    const QList<qreal> widths = columnWidths(table, inner.width());
    const qreal width = std::accumulate(widths.begin(), widths.end(), 0.0);
    int y = inner.top();
    for (int line = slice.first; line < slice.end(); ++line) {
        int height = 0;
        qreal x = inner.left();
        for (qsizetype column = 0; column < widths.size(); x += widths[column++])
            height =
                std::max(height,
                         layout.addText({x + cellPadding, y + 4.0}, widths[column] - 2 * cellPadding,
                                        withFileLinks(table.cells[line][column]),
                                        {.font = cellFont(line), .alignment = table.alignments[column]}));
        if (line == 0)
            layout.addBox(QRectF(inner.left(), y, width, height + 8), &Theme::panel, nullptr, 6);
        else
            layout.addBox(QRectF(inner.left(), y, width, 1), &Theme::border);
        y += height + 8;
    }
    layout.addBox(sliceBox(QRectF(inner.left(), inner.top(), width, y - inner.top()), slice.first == 0,
                           slice.end() == table.cells.size()),
                  nullptr, &Theme::border, 6);
    if (slice.first == 0)
        addMargins(layout, area, table, y);
    return y;
}

int layOutCode(RowLayout &layout, const QRect &area, const CodeRow &row, const highlighting::Colours &colours)
{
    const QRect inner = indented(area, *row.block);
    const bool isFirst = row.slicesBefore == 0;
    RowLayout::TextOptions options{.font = codeFont()};
    int offset = 0;
    for (qsizetype line = 0; line < row.lines.size(); offset += row.lines[line++].size() + 1)
        options.formats +=
            syntaxFormats(colours, row.firstLine + line,
                          {line == 0 ? row.firstColumn : 0, int(row.lines[line].size())}, offset);

    const int textTop = inner.top() + (isFirst ? codeHeaderHeight + 6 : 0);
    const int bottom = textTop + (row.isLast ? 6 : 0)
        + layout.addText(QPointF(inner.left() + codePadding, textTop), inner.width() - 2 * codePadding,
                         {row.lines.join(u'\n')}, options);

    layout.addBox(
        sliceBox(QRectF(inner.left(), inner.top(), inner.width(), bottom - inner.top()), isFirst, row.isLast),
        &Theme::panel, &Theme::border, 6);
    if (isFirst) {
        layout.addBox(QRectF(inner.left(), inner.top() + codeHeaderHeight, inner.width(), 1), &Theme::border);
        addCodeHeader(layout, inner, *row.block, colours.languageName);
        addMargins(layout, area, *row.block, bottom);
    }
    return bottom;
}

} // namespace systole
