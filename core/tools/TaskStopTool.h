#pragma once

#include "core/tools/AgentTool.h"
#include "core/tools/TeamTools.h"

namespace systole {

/// Stops a background job or a background subagent.
class TaskStopTool final : public BuiltInTool
{
public:
    TaskStopTool(SubagentRunner *subagents, TeamService *team);
    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    SubagentRunner *m_subagents;
    TeamService *m_team;
};

} // namespace systole
