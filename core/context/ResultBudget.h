#pragma once

#include "core/calls/Tool.h"
#include "core/context/ContextLimits.h"

namespace systole {

/// Layer 1: keeps the tool results of one response within their share of the context window. An oversized
/// result that the model can page through ends early. Any other becomes an excerpt, and its full text is
/// saved to a file that the model may read.
class ResultBudget
{
public:
    /// `scale` is the ratio of real tokens to estimated tokens. Oversized results are saved in `folder`.
    ResultBudget(const ContextLimits &limits, double scale, const QString &folder);

    /// Returns the result, shortened if necessary, and deducts it from the budget. `callsLeft` is the
    /// number of the response's results that are still to be fitted, including this one.
    ToolOutput operator()(const ToolOutput &result, int callsLeft);

private:
    QString save(const QString &text) const;

    qint64 m_forOne;
    qint64 m_left;
    QString m_folder;
};

} // namespace systole
