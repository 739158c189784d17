#pragma once

#include "core/base/EnumNames.h"
#include "core/conversation/Usage.h"

#include <QList>

namespace systole {

/// The reason why a request is made.
enum class QuerySource {
    Main,
    Compact,
    Collapse,
    Memory, ///< Writes the session memory, or the project's notes.
    SideQuestion, ///< Answers `/btw`.
    Summary, ///< Writes a BatchSummary.
    Title,
    Suggestion, ///< Suggests the user's next prompt.
    Subagent,
    Search, ///< Searches the web.
    Classifier, ///< Decides on a call in auto mode.
    Hook, ///< Answers a hook of the type "prompt".
    Skill ///< Proposes an edit to a skill.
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
    {QuerySource::Classifier, u"classifier"},
    {QuerySource::Hook, u"hook"},
    {QuerySource::Skill, u"skill"},
});

/// The tokens and cost of one or more requests, including failed attempts.
struct UsageRecord {
    QString model;
    QuerySource source = QuerySource::Main;
    Usage usage;
    std::optional<double> dollars = 0.0; ///< Empty if a price is unknown.

    UsageRecord &operator+=(const UsageRecord &other);
    bool operator==(const UsageRecord &) const = default;
};

/// Adds up the usage records of a session.
class UsageTotals
{
public:
    void add(const UsageRecord &usageRecord);

    /// Returns one record for each combination of model and source.
    const QList<UsageRecord> &records() const { return m_records; }
    UsageRecord total() const;

private:
    QList<UsageRecord> m_records;
};

} // namespace systole
