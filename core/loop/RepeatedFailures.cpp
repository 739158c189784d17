#include "core/loop/RepeatedFailures.h"

#include "core/base/Json.h"

namespace systole {

void RepeatedFailures::add(const ToolCall &call, ToolKind kind, ToolOutcome outcome)
{
    if (outcome == ToolOutcome::Cancelled)
        return;
    const bool hasWorked = outcome == ToolOutcome::Succeeded || outcome == ToolOutcome::PartlyApplied;
    if (hasWorked && kind != ToolKind::Read && kind != ToolKind::Search && kind != ToolKind::Todo) {
        m_counts.clear();
        return;
    }
    const QByteArray key = call.name.toUtf8() + toJson(call.input);
    if (hasWorked)
        m_counts.remove(key);
    else if (!m_failed.contains(key))
        m_failed.append(key);
}

int RepeatedFailures::endResponse()
{
    int most = 0;
    for (const QByteArray &key : std::exchange(m_failed, {}))
        most = std::max(most, ++m_counts[key]);
    return most;
}

} // namespace systole
