#pragma once

#include "core/tools/AgentTool.h"

namespace systole {

/// Stops a background job or a background subagent.
class TaskStopTool final : public BuiltInTool
{
public:
    explicit TaskStopTool(SubagentRunner *subagents);
    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    SubagentRunner *m_subagents;
};

} // namespace systole
