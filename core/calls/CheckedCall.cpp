#include "core/calls/CheckedCall.h"

#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/permissions/CommandAccess.h"
#include "core/permissions/Denial.h"
#include "core/permissions/RuleSuggestion.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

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

ToolOutput CheckedCall::denial(const Policy &policy, const QStringList &rules) const
{
    if (verdict.step == Verdict::Step::Hook && !hooks.objections.isEmpty())
        return {{ToolOutcome::Denied},
                u"Blocked by one of the user's hooks: "_s + hooks.objections.join(u'\n')};
    QStringList sentences{explainDenial(verdict, action)};
    if (!verdict.nobodyToAsk)
        return {{ToolOutcome::Denied}, sentences.first()};

    Action onTrial = action;
    onTrial.mayRunOnTrial = true;
    if (policy.mode == PermissionMode::Draft
        && std::ranges::count(action.command.parts, CommandPart::Git::Writes, &CommandPart::git) > 0)
        sentences.append(promptText(u"git-in-draft"_s));
    else if (!invocation.mayRunOnTrial && evaluate(policy, onTrial).step == Verdict::Step::Trial)
        sentences.append(
            u"Without run_in_background and no_trial it can run on a throwaway copy, with no approval."_s);
    if (!rules.isEmpty())
        sentences.append(u"The user could allow it with: "_s + rules.join(u", "));
    return {{ToolOutcome::Denied}, sentences.join(u' ')};
}

} // namespace systole
