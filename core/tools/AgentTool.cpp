#include "core/tools/AgentTool.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {

AgentTool::AgentTool(Delegation *delegation)
    : BuiltInTool(u"Agent"_s, ToolKind::Agent)
    , m_delegation(delegation)
{
}

Result<Invocation> AgentTool::prepare(const QJsonObject &input) const
{
    const QString kind = input[u"subagent_type"].toString().trimmed();
    const QJsonValue inBackground = input[u"run_in_background"];
    const Assignment assignment{kind.isEmpty() ? u"general-purpose"_s : kind,
                                abridged(input[u"description"].toString().simplified(), 80),
                                input[u"prompt"].toString(),
                                inBackground.isBool() ? std::optional(inBackground.toBool()) : std::nullopt};
    if (isBlank(assignment.prompt))
        return fail(ErrorKind::InvalidInput, u"`prompt` is blank."_s);
    const bool onlyLooks = m_delegation && m_delegation->onlyLooks(assignment.kind);
    return Invocation{.subject = assignment.description,
                      .ruleSubject = assignment.kind,
                      .work = Act{std::bind_front(&Delegation::start, m_delegation, assignment), !onlyLooks}};
}

} // namespace systole
