#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Waits for a background job, and reports its output and how it ended.
class TaskOutputTool final : public BuiltInTool
{
public:
    TaskOutputTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
