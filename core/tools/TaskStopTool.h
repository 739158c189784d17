#pragma once

#include "core/tools/AgentTool.h"

namespace systole {

class TaskStopTool final : public BuiltInTool
{
public:
    explicit TaskStopTool(SubagentRunner *subagents);
    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    SubagentRunner *m_subagents;
};

} // namespace systole
