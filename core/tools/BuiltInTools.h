#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/tools/AgentTool.h"
#include "core/tools/DraftDiffTool.h"
#include "core/tools/SkillTool.h"
#include "core/tools/TeamTools.h"
#include "core/tools/WebSearchTool.h"

namespace systole {

/// The session services that some tools need. Without its service, a tool can be described but cannot run.
struct ToolServices {
    SkillTool::Load loadSkill;
    WebSearchTool::Search search;
    SubagentRunner *subagents = nullptr;
    DraftDiffTool::Diff draftDiff;
    TeamService *team = nullptr;
};

/// Returns a registry with all of Systole's own tools.
ToolRegistry builtInTools(const ToolServices &services = {});

} // namespace systole
