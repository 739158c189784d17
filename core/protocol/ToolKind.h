#pragma once

namespace systole {

enum class ToolKind {
    Read,
    Search,
    Edit,
    Command,
    Todo,
    Plan,
    Question,
    Skill,
    Agent,
    Team,
    Web,
    Mcp,
    Other
};

} // namespace systole
