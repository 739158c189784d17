#pragma once

#include "core/tools/SkillTool.h"

#include <vector>

namespace systole {

class ToolRegistry
{
public:
    /// All of Systole's own tools. Without `loadSkill` they can be described, and one cannot run.
    static ToolRegistry builtIn(const SkillTool::Load &loadSkill = {});

    void add(std::unique_ptr<Tool> tool);

    /// Without the tools that a rule denies outright.
    QList<ToolDefinition> definitions(const Policy &policy) const;
    ToolKind kindOf(const QString &name) const;

    /// The first step of the permission chain: the tool exists and its input is valid.
    Result<Invocation> prepare(const ToolCall &call) const;

private:
    struct Entry {
        std::unique_ptr<Tool> tool;
        ToolDefinition definition;
    };

    const Entry *find(const QString &name) const;

    std::vector<Entry> m_entries;
};

} // namespace systole
