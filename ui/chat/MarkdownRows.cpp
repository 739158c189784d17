#include "ui/chat/MarkdownRows.h"

#include "core/base/Text.h"

namespace systole {
namespace {

constexpr qsizetype maxRowLength = 3000;

StyledText sliceOf(const StyledText &whole, qsizetype start, qsizetype length)
{
    StyledText slice{whole.text.sliced(start, length)};
    const auto endOf = [](const StyledText::Span &span) { return span.start + span.length; };
    for (auto span = std::ranges::upper_bound(whole.spans, start, {}, endOf);
         span != whole.spans.end() && span->start < start + length; ++span) {
        const int first = std::max<int>(0, span->start - start);
        slice.spans.append({first, std::min<int>(length, endOf(*span) - start) - first, span->style});
    }
    return slice;
}

/// Returns how much of `text` goes into one row. The row ends at a line break if possible, or else at a
/// space.
qsizetype lengthOfRow(QStringView text)
{
    const QStringView start = leftKeepingSurrogates(text, maxRowLength);
    if (start.size() == text.size())
        return text.size();
    if (const qsizetype lineEnd = start.lastIndexOf(u'\n'); lineEnd > 0)
        return lineEnd;
    const qsizetype space = start.lastIndexOf(u' ');
    return space > 0 ? space + 1 : start.size();
}

QList<ChatRow> proseRows(const MarkdownBlock &block)
{
    const QString &text = block.content.text;
    QList<ChatRow> rows;
    ProseRow row{block};
    qsizetype start = 0;
    do {
        const qsizetype length = lengthOfRow(QStringView(text).sliced(start));
        if (length < text.size())
            row.block.content = sliceOf(block.content, start, length);
        rows.append(row);
        start += length;
        row.block.marker.clear();
        row.joint = start < text.size() && text[start] == u'\n' ? ProseRow::Joint::NextLine
                                                                : ProseRow::Joint::SameLine;
        start += row.joint == ProseRow::Joint::NextLine ? 1 : 0;
    } while (start < text.size());
    return rows;
}

QList<ChatRow> codeRows(const std::shared_ptr<const MarkdownBlock> &block)
{
    QList<CodeRow> slices{{block}};
    qsizetype length = 0;
    int number = 0;
    for (const QStringView line : QStringView(block->content.text).tokenize(u'\n')) {
        qsizetype column = 0;
        do {
            const QStringView piece = leftKeepingSurrogates(line.sliced(column), maxRowLength);
            const qsizetype lines = slices.constLast().lines.size();
            if (column > 0 || lines == CodeRow::maxLines
                || (lines > 0 && length + piece.size() > maxRowLength)) {
                slices.append({block, int(slices.size()), number, int(column)});
                length = 0;
            }
            slices.last().lines.append(piece.toString());
            length += piece.size();
            column += piece.size();
        } while (column < line.size());
        ++number;
    }
    slices.last().isLast = true;
    return {slices.cbegin(), slices.cend()};
}

} // namespace

QList<ChatRow> rowsOf(const MarkdownBlock &block)
{
    if (block.kind != MarkdownBlock::Kind::Code && block.kind != MarkdownBlock::Kind::Table)
        return proseRows(block);
    const auto shared = std::make_shared<const MarkdownBlock>(block);
    if (block.kind == MarkdownBlock::Kind::Code)
        return codeRows(shared);
    QList<ChatRow> rows;
    for (int first = 0; first < block.cells.size(); first += TableRow::maxRows)
        rows.append(TableRow{shared, first});
    return rows;
}

QList<ChatRow> rowsOf(const QString &markdown)
{
    QList<ChatRow> rows;
    for (const MarkdownBlock &block : parseMarkdown(markdown))
        rows += rowsOf(block);
    return rows;
}

} // namespace systole
