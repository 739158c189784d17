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
    Aside,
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
    {QuerySource::Aside, u"aside"},
    {QuerySource::Summary, u"summary"},
    {QuerySource::Title, u"title"},
    {QuerySource::Suggestion, u"suggestion"},
    {QuerySource::Subagent, u"subagent"},
    {QuerySource::Search, u"search"},
});

/// What one or more requests cost. Attempts that fail are billed too.
struct Bill {
    QString model;
    QuerySource source = QuerySource::Main;
    Usage usage;
    std::optional<double> dollars = 0.0; ///< Nothing if a price is unknown.

    Bill &operator+=(const Bill &other);
    bool operator==(const Bill &) const = default;
};

/// A session's bills, added up.
class Spending
{
public:
    void add(const Bill &bill);

    /// One for each model and source.
    const QList<Bill> &bills() const { return m_bills; }
    Bill total() const;

private:
    QList<Bill> m_bills;
};

} // namespace systole
