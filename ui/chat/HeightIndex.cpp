#include "ui/chat/HeightIndex.h"

#include <bit>

namespace systole {
namespace {

int lowestBit(int number)
{
    return number & -number;
}

} // namespace

int HeightIndex::top(int row) const
{
    int sum = 0;
    for (int node = row; node > 0; node -= lowestBit(node))
        sum += m_sums[node - 1];
    return sum;
}

int HeightIndex::rowAt(int y) const
{
    int row = 0;
    for (int step = int(std::bit_floor(unsigned(count()))); step > 0; step /= 2) {
        if (row + step <= count() && m_sums[row + step - 1] <= y) {
            row += step;
            y -= m_sums[row - 1];
        }
    }
    return std::min(row, count() - 1);
}

void HeightIndex::append(int height)
{
    const int node = count() + 1;
    m_sums.append(height + total() - top(node - lowestBit(node)));
    m_heights.append(height);
}

void HeightIndex::truncate(int count)
{
    m_heights.resize(std::min(count, this->count()));
    m_sums.resize(m_heights.size());
}

void HeightIndex::setHeight(int row, int height)
{
    const int change = height - std::exchange(m_heights[row], height);
    for (int node = row + 1; change != 0 && node <= count(); node += lowestBit(node))
        m_sums[node - 1] += change;
}

} // namespace systole
