#pragma once

#include <QString>

#include <compare>

namespace systole {

class ChatModel;
class LayoutCache;

/// A place in the chat; `offset` counts in the row's RowLayout::text().
struct ChatPosition {
    static constexpr int rowEnd = std::numeric_limits<int>::max();

    int row = 0;
    int offset = 0;
    auto operator<=>(const ChatPosition &) const = default;
};

struct ChatSelection {
    ChatPosition anchor;
    ChatPosition cursor;

    bool isEmpty() const { return anchor == cursor; }

    /// The selected offsets within one row.
    std::pair<int, int> rangeIn(int row) const;

    /// Lays out the first and the last row only.
    QString text(const ChatModel &model, LayoutCache &layouts) const;
};

} // namespace systole
