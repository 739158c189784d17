#pragma once

#include "core/context/ContextLimits.h"
#include "core/conversation/Message.h"

namespace systole {

/// Layer 1: keeps the tool results of one response within their share of the context window. An oversized
/// result keeps its start and end, and its full text is saved to a file that the model may read.
class ResultBudget
{
public:
    /// `scale` is the ratio of real tokens to estimated tokens. Oversized results are saved in `folder`.
    ResultBudget(const ContextLimits &limits, double scale, const QString &folder);

    /// Returns the result's text, shortened if necessary, and deducts it from the budget. `callsLeft` is the
    /// number of the response's results that are still to be fitted, including this one.
    QString operator()(const ToolResult &result, int callsLeft);

private:
    QString save(const ToolResult &result) const;

    qint64 m_forOne;
    qint64 m_left;
    QString m_folder;
};

} // namespace systole
