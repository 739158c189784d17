#include "core/loop/Spending.h"

#include <QMap>

namespace systole {

void Spending::add(const ModelInfo &model, QuerySource source, const Usage &usage)
{
    auto line = std::ranges::find_if(
        m_lines, [&](const Line &each) { return each.model == model.id && each.source == source; });
    if (line == m_lines.end())
        line = m_lines.insert(m_lines.cend(), {model.id, source});
    line->usage += usage;
    if (model.prices)
        line->dollars = line->dollars.value_or(0) + model.prices->costOf(usage);
}

QList<Spending::Line> Spending::byModel() const
{
    QMap<QString, Line> sums;
    for (const Line &line : m_lines) {
        Line &sum = sums[line.model];
        sum.model = line.model;
        sum.usage += line.usage;
        if (line.dollars)
            sum.dollars = sum.dollars.value_or(0) + *line.dollars;
    }
    return sums.values();
}

Usage Spending::usage() const
{
    Usage total;
    for (const Line &line : m_lines)
        total += line.usage;
    return total;
}

std::optional<double> Spending::dollars() const
{
    double total = 0;
    for (const Line &line : m_lines) {
        if (!line.dollars)
            return std::nullopt;
        total += *line.dollars;
    }
    return total;
}

} // namespace systole
