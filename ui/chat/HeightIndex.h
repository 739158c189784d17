#pragma once

#include <QList>

namespace systole {

/// Row heights with their running sums (a Fenwick tree), so that every operation takes logarithmic time.
class HeightIndex
{
public:
    int count() const { return m_heights.size(); }
    int height(int row) const { return m_heights[row]; }

    /// The sum of the heights before `row`, which may be count().
    int top(int row) const;
    int total() const { return top(count()); }

    /// The row that holds `y`, or the nearest. There must be one.
    int rowAt(int y) const;

    void append(int height);
    void truncate(int count);
    void setHeight(int row, int height);

private:
    QList<int> m_heights;
    QList<int> m_sums; ///< Entry n - 1 sums the rows from n - lowestBit(n) up to n.
};

} // namespace systole
