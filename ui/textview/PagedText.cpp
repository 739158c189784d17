#include "ui/textview/PagedText.h"

#include "core/base/Text.h"

#include <ranges>

namespace systole {
namespace {

constexpr qsizetype pageBytes = 32 << 10;
/// Qt lays out a whole row at once, however little of it is visible.
constexpr qsizetype maxRowBytes = 1000;

} // namespace

void PagedText::append(const QByteArray &bytes)
{
    for (QByteArrayView rest = bytes; !rest.isEmpty();) {
        qsizetype size = rest.size();
        if (size > pageBytes) {
            const qsizetype lineEnd = rest.first(pageBytes).lastIndexOf('\n');
            size = lineEnd >= 0 ? lineEnd + 1 : startOfCharacter(rest, pageBytes);
        }
        const Page &page = m_pages.emplace_back(Page{rest.first(size).toByteArray(), m_end});
        const QList<Row> rows = rowsOf(page);
        for (const Row &each : rows)
            m_longestRow = std::max(m_longestRow, each.bytes.size());
        const bool endsLine = !rows.last().continues;
        m_end = {m_end.row + rows.size(), rows.last().line + (endsLine ? 1 : 0), endsLine};
        rest = rest.sliced(size);
    }
}

QList<PagedText::Row> PagedText::rowsOf(const Page &page)
{
    QList<Row> rows;
    Row next{.line = page.start.line, .startsLine = page.start.startsLine};
    for (QByteArrayView rest = page.bytes; !rest.isEmpty();) {
        const qsizetype lineEnd = rest.first(std::min(rest.size(), maxRowBytes + 1)).indexOf('\n');
        next.continues = lineEnd < 0;
        const qsizetype size = lineEnd >= 0 ? lineEnd
            : rest.size() > maxRowBytes     ? startOfCharacter(rest, maxRowBytes)
                                            : rest.size();
        next.bytes = rest.first(size);
        if (!next.continues && next.bytes.endsWith('\r'))
            next.bytes.chop(1);
        rows.append(next);
        rest = rest.sliced(next.continues ? size : size + 1);
        next.startsLine = !next.continues;
        next.line += next.continues ? 0 : 1;
    }
    return rows;
}

PagedText::Row PagedText::row(qint64 index) const
{
    const auto after =
        std::ranges::upper_bound(m_pages, index, {}, [](const Page &page) { return page.start.row; });
    const qsizetype page = after - m_pages.begin() - 1;
    if (std::exchange(m_indexedPage, page) != page)
        m_index = rowsOf(m_pages.at(page));
    return m_index.at(index - m_pages.at(page).start.row);
}

qint64 PagedText::rowOfLine(qint64 line) const
{
    const auto all = std::views::iota(0, int(rowCount()));
    const auto found =
        std::ranges::partition_point(all, [this, line](int index) { return row(index).line < line; });
    return std::max<qint64>(0, std::min<qint64>(found - all.begin(), rowCount() - 1));
}

TextRows PagedText::rows() const
{
    return {0, rowCount(), [text = *this](qint64 index) {
                const Row found = text.row(index);
                return TextRow{QString::fromUtf8(found.bytes), found.continues};
            }};
}

} // namespace systole
