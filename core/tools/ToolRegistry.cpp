#include "core/tools/ToolRegistry.h"

#include "core/tools/AskUserQuestionTool.h"
#include "core/tools/BashTool.h"
#include "core/tools/EditTool.h"
#include "core/tools/ExitPlanModeTool.h"
#include "core/tools/GlobTool.h"
#include "core/tools/GrepTool.h"
#include "core/tools/NotebookEditTool.h"
#include "core/tools/ReadTool.h"
#include "core/tools/SchemaCheck.h"
#include "core/tools/TaskStopTool.h"
#include "core/tools/TodoWriteTool.h"
#include "core/tools/WriteTool.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {

ToolRegistry ToolRegistry::builtIn(const SkillTool::Load &loadSkill)
{
    ToolRegistry registry;
    registry.add(std::make_unique<ReadTool>());
    registry.add(std::make_unique<GlobTool>());
    registry.add(std::make_unique<GrepTool>());
    registry.add(std::make_unique<EditTool>());
    registry.add(std::make_unique<WriteTool>());
    registry.add(std::make_unique<NotebookEditTool>());
    registry.add(std::make_unique<BashTool>());
    registry.add(std::make_unique<TaskStopTool>());
    registry.add(std::make_unique<TodoWriteTool>());
    registry.add(std::make_unique<AskUserQuestionTool>());
    registry.add(std::make_unique<ExitPlanModeTool>());
    registry.add(std::make_unique<SkillTool>(loadSkill));
    return registry;
}

void ToolRegistry::add(std::unique_ptr<Tool> tool)
{
    ToolDefinition definition = tool->definition();
    m_entries.push_back({std::move(tool), std::move(definition)});
}

QList<ToolDefinition> ToolRegistry::definitions(const Policy &policy) const
{
    QList<ToolDefinition> definitions;
    for (const Entry &entry : m_entries) {
        if (!policy.hides(entry.definition.name))
            definitions.append(entry.definition);
    }
    return definitions;
}

ToolKind ToolRegistry::kindOf(const QString &name) const
{
    const Entry *entry = find(name);
    return entry ? entry->tool->kind() : ToolKind::Other;
}

Result<Invocation> ToolRegistry::prepare(const ToolCall &call) const
{
    const Entry *entry = find(call.name);
    if (!entry) {
        QStringList names;
        for (const Entry &each : m_entries)
            names.append(each.definition.name);
        return fail(ErrorKind::NotFound,
                    u"There is no tool named %1. The tools are: %2."_s.arg(call.name, names.join(u", ")));
    }
    if (call.malformed)
        return fail(ErrorKind::InvalidInput,
                    u"The arguments were not a valid JSON object. Send the call again."_s);

    const QStringList problems =
        checkAgainstSchema(call.input, QJsonDocument::fromJson(entry->definition.schema).object());
    if (!problems.isEmpty())
        return fail(ErrorKind::InvalidInput,
                    u"Invalid input for %1: %2."_s.arg(call.name, problems.join(u"; ")));
    auto invocation = entry->tool->prepare(call.input);
    if (invocation && invocation->action == Action::Kind::Edit && invocation->path.endsWith(u'/'))
        return fail(
            ErrorKind::InvalidInput,
            u"The path ends in a slash, so it names a folder. Writing a file makes the folders above it."_s);
    return invocation;
}

const ToolRegistry::Entry *ToolRegistry::find(const QString &name) const
{
    const auto entry =
        std::ranges::find(m_entries, name, [](const Entry &each) { return each.definition.name; });
    return entry == m_entries.end() ? nullptr : &*entry;
}

} // namespace systole
