#include "core/tools/BuiltInTools.h"

#include "core/tools/AskUserQuestionTool.h"
#include "core/tools/BashTool.h"
#include "core/tools/EditTool.h"
#include "core/tools/ExitPlanModeTool.h"
#include "core/tools/GlobTool.h"
#include "core/tools/GrepTool.h"
#include "core/tools/NotebookEditTool.h"
#include "core/tools/ReadTool.h"
#include "core/tools/TaskOutputTool.h"
#include "core/tools/TaskStopTool.h"
#include "core/tools/TodoWriteTool.h"
#include "core/tools/ToolSearchTool.h"
#include "core/tools/WebFetchTool.h"
#include "core/tools/WriteTool.h"

namespace systole {

ToolRegistry builtInTools(const ToolServices &services)
{
    ToolRegistry registry;
    registry.add(std::make_shared<ReadTool>());
    registry.add(std::make_shared<GlobTool>());
    registry.add(std::make_shared<GrepTool>());
    registry.add(std::make_shared<EditTool>());
    registry.add(std::make_shared<WriteTool>());
    registry.add(std::make_shared<NotebookEditTool>());
    registry.add(std::make_shared<BashTool>());
    registry.add(std::make_shared<TaskOutputTool>());
    registry.add(std::make_shared<TaskStopTool>(services.subagents, services.team));
    registry.add(std::make_shared<TodoWriteTool>());
    registry.add(std::make_shared<AskUserQuestionTool>());
    registry.add(std::make_shared<ExitPlanModeTool>());
    registry.add(std::make_shared<DraftDiffTool>(services.draftDiff));
    registry.add(std::make_shared<SkillTool>(services.loadSkill));
    registry.add(std::make_shared<AgentTool>(services.subagents, services.team));
    for (const auto &tool : teamTools(services.team))
        registry.add(tool);
    registry.add(std::make_shared<WebFetchTool>());
    registry.add(std::make_shared<WebSearchTool>(services.search));
    registry.add(std::make_shared<ToolSearchTool>());
    registry.add(std::make_shared<CallTool>());
    return registry;
}

} // namespace systole
