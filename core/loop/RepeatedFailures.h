#pragma once

#include "core/conversation/Message.h"
#include "core/protocol/ToolKind.h"

#include <QHash>

namespace systole {

/// Counts how often the same call has failed with nothing in between that could have changed its result.
class RepeatedFailures
{
public:
    /// Call this with each result of a response, and then call endResponse().
    void add(const ToolCall &call, ToolKind kind, ToolOutcome outcome);
    /// Returns the most responses in which any one of this response's calls has failed.
    int endResponse();

private:
    QHash<QByteArray, int> m_counts;
    QByteArrayList m_failed; ///< The calls that have failed in the current response.
};

} // namespace systole
