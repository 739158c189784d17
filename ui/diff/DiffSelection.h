#pragma once

#include "ui/diff/DiffLayout.h"

namespace systole {

/// The text that the user has selected in the rows of a DiffLayout.
struct DiffSelection {
    struct Position {
        qsizetype row = 0;
        int offset = 0; ///< In UTF-16 code units from the start of the line, not of the row.
        auto operator<=>(const Position &) const = default;
    };

    static constexpr int endOfLine = std::numeric_limits<int>::max();

    Position anchor;
    Position cursor;
    Side side = Side::After; ///< The column, in the split style.

    bool isEmpty() const { return anchor == cursor; }
    /// Returns the side whose text is selectable in `row`.
    Side sideIn(const DiffRow &row, DiffStyle style) const;
    /// Returns the selected part of the line that `row` shows a piece of.
    TextRange rangeIn(qsizetype row) const;
    /// Returns the selected text as the files have it, without numbers or signs.
    QString textIn(const DiffLayout &layout) const;
};

} // namespace systole
