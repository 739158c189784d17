#include "core/tools/AgentTool.h"

#include "core/base/Text.h"
#include "core/tools/TeamTools.h"

using namespace Qt::StringLiterals;

namespace systole {

AgentTool::AgentTool(SubagentRunner *subagents, TeamService *team)
    : BuiltInTool(u"Agent"_s, ToolKind::Agent)
    , m_subagents(subagents)
    , m_team(team)
{
}

Result<Invocation> AgentTool::prepare(const QJsonObject &input) const
{
    const QString kind = input[u"subagent_type"].toString().trimmed();
    const QJsonValue inBackground = input[u"run_in_background"];
    const SubagentTask task{kind.isEmpty() ? u"general-purpose"_s : kind,
                            abridged(input[u"description"].toString().simplified(), 80),
                            input[u"prompt"].toString(),
                            inBackground.isBool() ? std::optional(inBackground.toBool()) : std::nullopt,
                            input[u"name"].toString().trimmed()};
    if (isBlank(task.prompt))
        return fail(ErrorKind::InvalidInput, u"`prompt` is blank."_s);
    if (!task.name.isEmpty())
        return Invocation{
            .subject = task.name + u" · "_s + task.description,
            .ruleSubject = task.kind,
            .work = SideEffectWork{std::bind_front(&TeamService::startTeammate, m_team, task), false}};
    const bool isReadOnly = m_subagents && m_subagents->isReadOnly(task.kind);
    return Invocation{
        .subject = task.description,
        .ruleSubject = task.kind,
        .work = SideEffectWork{std::bind_front(&SubagentRunner::start, m_subagents, task), !isReadOnly}};
}

} // namespace systole
