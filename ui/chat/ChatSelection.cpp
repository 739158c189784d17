#include "ui/chat/ChatSelection.h"

#include "ui/chat/LayoutCache.h"

namespace systole {

std::pair<int, int> ChatSelection::rangeIn(int row) const
{
    const auto [first, last] = std::minmax(anchor, cursor);
    if (row < first.row || row > last.row)
        return {0, 0};
    return {row == first.row ? first.offset : 0, row == last.row ? last.offset : ChatPosition::rowEnd};
}

QString ChatSelection::text(const ChatModel &model, LayoutCache &layouts) const
{
    QString text;
    const int lastRow = std::min(std::max(anchor.row, cursor.row), model.rowCount() - 1);
    for (int row = std::min(anchor.row, cursor.row); row <= lastRow; ++row) {
        const auto [start, end] = rangeIn(row);
        if (start >= end)
            continue;
        if (!text.isEmpty() && !continuesALine(model.row(row)))
            text += u'\n';
        text += start == 0 && end == ChatPosition::rowEnd
            ? plainText(model.row(row))
            : layouts.layout(row).text().mid(start, end - start);
    }
    return text;
}

} // namespace systole
