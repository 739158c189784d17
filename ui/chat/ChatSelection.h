#pragma once

#include <QString>

#include <compare>

namespace systole {

class ChatModel;
class LayoutCache;

/// A position in the chat. `offset` is an index into the row's RowLayout::text().
struct ChatPosition {
    /// An offset that stands for the end of a row, whatever its length.
    static constexpr int rowEnd = std::numeric_limits<int>::max();

    int row = 0;
    int offset = 0;
    auto operator<=>(const ChatPosition &) const = default;
};

/// The range of the chat that is selected. `cursor` may come before `anchor`.
struct ChatSelection {
    ChatPosition anchor;
    ChatPosition cursor;

    bool isEmpty() const { return anchor == cursor; }

    /// Returns the start and end offsets of the selection within `row`. Both are 0 if the row lies outside
    /// the selection, and the end is ChatPosition::rowEnd if the selection goes on below the row.
    std::pair<int, int> rangeIn(int row) const;

    /// Returns the selected text. Only the first and the last row need to be laid out.
    QString text(const ChatModel &model, LayoutCache &layouts) const;
};

} // namespace systole
