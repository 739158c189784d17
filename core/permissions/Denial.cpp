#include "core/permissions/Denial.h"

#include "core/base/Paths.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString outrightDenial(const Verdict &verdict)
{
    using enum Verdict::Step;
    if (verdict.step == PlanMode)
        return u"Denied: in plan mode nothing may be changed. Finish the plan, and present it with ExitPlanMode."_s;
    if (verdict.step == Classifier)
        return u"Denied in auto mode: %1\nDo not try to get the same effect another way. If it is needed, ask the user."_s
            .arg(verdict.reason);
    if (verdict.step == LeavesSandbox)
        return u"Denied: the settings let no command run outside the sandbox."_s;
    return u"Denied by the %1 rule %2. Do not try to get the same effect another way."_s.arg(
        verdict.step == Managed ? u"administrator's"_s : u"user's"_s, verdict.rule);
}

/// Returns the grammatical subject of the sentence "… needs the user's approval".
QString whatNeedsApproval(const Verdict &verdict, const Action &action)
{
    using enum Verdict::Step;
    if (action.kind == Action::Kind::Mcp && (verdict.step == PlanMode || verdict.step == LeavesSandbox))
        return u"In this mode, a call that may change something outside"_s;
    switch (verdict.step) {
    case PrivateAddress:
        return u"Reaching the private address %1"_s.arg(verdict.path.isEmpty() ? action.subject
                                                                               : verdict.path);
    case ShowsPath:
        return u"Showing %1 to a command"_s.arg(verdict.path);
    case Managed:
    case AskRule:
        return u"By the rule %1, this call"_s.arg(verdict.rule);
    case Opaque:
        return std::ranges::any_of(action.command.parts, &CommandPart::unparsed)
            ? u"This command cannot be parsed (check its quotes, here-documents and nesting), so it"_s
            : u"What this command runs cannot be told from its text, so it"_s;
    case PlanMode:
        return u"In plan mode, a command outside the sandbox"_s;
    case Destruction:
        return u"Destroying %1"_s.arg(verdict.path);
    case ProtectedPath:
        return u"Writing to the protected path %1"_s.arg(verdict.path);
    case NoCheckpoint:
        return verdict.path.isEmpty()
            ? u"No checkpoint could be stored (%1), so a command that may write"_s.arg(
                  action.checkpointProblem)
            : u"No checkpoint covers %1, so deleting it"_s.arg(verdict.path);
    case Secret:
        return verdict.path.isEmpty() ? u"Seeing the values in .env files"_s
                                      : u"Reading %1, which may hold secrets,"_s.arg(verdict.path);
    case UsesNetwork:
        return u"Using the network"_s;
    case LeavesSandbox:
        return action.sandboxProblem.isEmpty()
            ? std::ranges::count(action.command.parts, CommandPart::Git::Writes, &CommandPart::git) > 0
                ? u"Running outside the sandbox, as git must in order to write,"_s
                : u"Running outside the sandbox"_s
            : u"The sandbox is not available here, so this command"_s;
    default:
        break;
    }
    if (action.kind == Action::Kind::Read)
        return u"Reading %1, which is outside the project,"_s.arg(action.realPath);
    return verdict.path.isEmpty() ? u"This call"_s : u"Because of %1, this call"_s.arg(verdict.path);
}

} // namespace

QString explainDenial(const Verdict &verdict, const Action &action)
{
    if (!verdict.nobodyToAsk)
        return outrightDenial(verdict);
    return whatNeedsApproval(verdict, action)
        + u" needs the user's approval, and nobody can be asked in this session, so it was denied. "
          "Do what you can without it, and say in your answer what is left to do."_s;
}

} // namespace systole
