#include "core/tools/AgentTool.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

AgentTool::AgentTool(SubagentRunner *subagents)
    : BuiltInTool(u"Agent"_s, ToolKind::Agent)
    , m_subagents(subagents)
{
}

Result<Invocation> AgentTool::prepare(const QJsonObject &input) const
{
    const QString kind = input[u"subagent_type"].toString().trimmed();
    const QJsonValue inBackground = input[u"run_in_background"];
    const SubagentTask task{kind.isEmpty() ? u"general-purpose"_s : kind,
                            abridged(input[u"description"].toString().simplified(), 80),
                            input[u"prompt"].toString(),
                            inBackground.isBool() ? std::optional(inBackground.toBool()) : std::nullopt};
    if (isBlank(task.prompt))
        return fail(ErrorKind::InvalidInput, u"`prompt` is blank."_s);
    const bool isReadOnly = m_subagents && m_subagents->isReadOnly(task.kind);
    return Invocation{
        .subject = task.description,
        .ruleSubject = task.kind,
        .work = SideEffectWork{std::bind_front(&SubagentRunner::start, m_subagents, task), !isReadOnly}};
}

} // namespace systole
