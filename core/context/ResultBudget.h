#pragma once

#include "core/context/ContextLimits.h"
#include "core/conversation/Message.h"

namespace systole {

/// Layer 1. Keeps the results of one response within their share of the window. Of one that is too long, both
/// ends stay, and the whole goes to a file that the model may read.
class ResultBudget
{
public:
    /// `scale` is real tokens for each estimated one.
    ResultBudget(const ContextLimits &limits, double scale, const QString &folder);

    QString operator()(const ToolResult &result, int callsLeft);

private:
    QString save(const ToolResult &result) const;

    qint64 m_forOne;
    qint64 m_left;
    QString m_folder;
};

} // namespace systole
