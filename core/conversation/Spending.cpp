#include "core/conversation/Spending.h"

namespace systole {

Bill &Bill::operator+=(const Bill &other)
{
    usage += other.usage;
    dollars = dollars && other.dollars ? std::optional(*dollars + *other.dollars) : std::nullopt;
    return *this;
}

void Spending::add(const Bill &bill)
{
    const auto same = std::ranges::find_if(m_bills, [&bill](const Bill &each) {
        return each.model == bill.model && each.source == bill.source;
    });
    if (same == m_bills.end())
        m_bills.append(bill);
    else
        *same += bill;
}

Bill Spending::total() const
{
    Bill sum;
    for (const Bill &bill : m_bills)
        sum += bill;
    return sum;
}

} // namespace systole
