#include "core/conversation/UsageTotals.h"

namespace systole {

UsageRecord &UsageRecord::operator+=(const UsageRecord &other)
{
    usage += other.usage;
    dollars = dollars && other.dollars ? std::optional(*dollars + *other.dollars) : std::nullopt;
    return *this;
}

void UsageTotals::add(const UsageRecord &usageRecord)
{
    const auto same = std::ranges::find_if(m_records, [&usageRecord](const UsageRecord &each) {
        return each.model == usageRecord.model && each.source == usageRecord.source;
    });
    if (same == m_records.end())
        m_records.append(usageRecord);
    else
        *same += usageRecord;
}

UsageRecord UsageTotals::total() const
{
    UsageRecord sum;
    for (const UsageRecord &usageRecord : m_records)
        sum += usageRecord;
    return sum;
}

} // namespace systole
