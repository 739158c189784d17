#include "core/conversation/UsageTotals.h"

namespace systole {

UsageRecord &UsageRecord::operator+=(const UsageRecord &other)
{
    usage += other.usage;
    dollars = dollars && other.dollars ? std::optional(*dollars + *other.dollars) : std::nullopt;
    return *this;
}

void UsageTotals::add(const UsageRecord &bill)
{
    const auto same = std::ranges::find_if(m_bills, [&bill](const UsageRecord &each) {
        return each.model == bill.model && each.source == bill.source;
    });
    if (same == m_bills.end())
        m_bills.append(bill);
    else
        *same += bill;
}

UsageRecord UsageTotals::total() const
{
    UsageRecord sum;
    for (const UsageRecord &bill : m_bills)
        sum += bill;
    return sum;
}

} // namespace systole
