#include "core/calls/CheckedCall.h"

#include "core/base/Paths.h"
#include "core/permissions/RuleSuggestion.h"

#include <QJsonDocument>

namespace systole {

ApprovalRequest::Subject CheckedCall::question(const ToolEnvironment &environment) const
{
    const Policy &policy = environment.policy;
    const QStringList rules = suggestRules(policy, action);
    if (action.kind == Action::Kind::Read)
        return ReadRequest{action.tool, action.realPath, verdict, rules};
    if (action.kind != Action::Kind::Command) {
        const bool sendsMore = action.kind == Action::Kind::Mcp || call.input.size() > 1;
        return CallRequest{action.kind,
                           action.tool,
                           invocation.subject,
                           sendsMore ? QString::fromUtf8(QJsonDocument(call.input).toJson()).trimmed()
                                     : QString(),
                           verdict,
                           rules,
                           environment.workspace.place()};
    }

    Action approved = action;
    approved.isApproved = true;
    CommandRequest request{.command = invocation.command,
                           .purpose = invocation.purpose,
                           .folder = action.folder,
                           .confinement = action.confinement,
                           .hosts = hostsFor(policy, action),
                           .forwardedPort = action.forwardedPort,
                           .shownPaths = extraPathsFor(policy, approved),
                           .sandboxIsOn = policy.sandbox.enabled && action.sandboxProblem.isEmpty(),
                           .projectIsReadOnly =
                               policy.mode == PermissionMode::Plan || onlyReads(policy, action),
                           .place = environment.workspace.place(),
                           .rules = rules};
    for (const CommandPart &part : action.command.parts)
        request.parts.append({part.source, part.start, part.length, evaluatePart(policy, action, part)});
    return request;
}

} // namespace systole
