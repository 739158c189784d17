#pragma once

#include "core/base/EnumNames.h"
#include "core/conversation/Usage.h"

#include <QList>

namespace systole {

/// Why a request is made.
enum class QuerySource {
    Main,
    Compact,
    Collapse,
    Memory,
    SideQuestion,
    Summary,
    Title,
    Suggestion,
    Subagent,
    Search
};
inline constexpr auto querySourceNames = enumNames<QuerySource>({
    {QuerySource::Main, u"main"},
    {QuerySource::Compact, u"compact"},
    {QuerySource::Collapse, u"collapse"},
    {QuerySource::Memory, u"memory"},
    {QuerySource::SideQuestion, u"aside"},
    {QuerySource::Summary, u"summary"},
    {QuerySource::Title, u"title"},
    {QuerySource::Suggestion, u"suggestion"},
    {QuerySource::Subagent, u"subagent"},
    {QuerySource::Search, u"search"},
});

/// What one or more requests cost. Attempts that fail are billed too.
struct UsageRecord {
    QString model;
    QuerySource source = QuerySource::Main;
    Usage usage;
    std::optional<double> dollars = 0.0; ///< Nothing if a price is unknown.

    UsageRecord &operator+=(const UsageRecord &other);
    bool operator==(const UsageRecord &) const = default;
};

/// A session's bills, added up.
class UsageTotals
{
public:
    void add(const UsageRecord &usageRecord);

    /// One for each model and source.
    const QList<UsageRecord> &records() const { return m_records; }
    UsageRecord total() const;

private:
    QList<UsageRecord> m_records;
};

} // namespace systole
