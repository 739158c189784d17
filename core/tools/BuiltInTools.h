#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/tools/AgentTool.h"
#include "core/tools/SkillTool.h"
#include "core/tools/WebSearchTool.h"

namespace systole {

/// What some tools need of a session. Without it they can be described, and cannot run.
struct ToolServices {
    SkillTool::Load loadSkill;
    WebSearchTool::Search search;
    SubagentRunner *subagents = nullptr;
};

/// Returns a registry with all of Systole's own tools.
ToolRegistry builtInTools(const ToolServices &services = {});

} // namespace systole
