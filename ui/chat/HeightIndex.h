#pragma once

#include <QList>

namespace systole {

/// Stores row heights and their running sums in a Fenwick tree, so that each operation takes logarithmic
/// time.
class HeightIndex
{
public:
    int count() const { return m_heights.size(); }
    int height(int row) const { return m_heights[row]; }

    /// Returns the sum of the heights of the rows before `row`. `row` may equal count().
    int top(int row) const;
    int total() const { return top(count()); }

    /// Returns the row that contains `y`, or the nearest row. There must be at least one row.
    int rowAt(int y) const;

    void append(int height);
    void truncate(int count);
    void setHeight(int row, int height);

private:
    QList<int> m_heights;
    QList<int> m_sums; ///< Entry n - 1 is the sum of the heights of rows [n - lowestBit(n), n).
};

} // namespace systole
