#include "core/permissions/PermissionChain.h"

#include "core/permissions/PermissionSteps.h"
#include "core/permissions/RuleMatch.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace systole {

// Step 10
bool runsOnTrial(const Policy &policy, const Action &action)
{
    // The sandbox cannot hide every file, so a rule that restricts all reading keeps commands asking.
    const auto coversAllReads = [](const Rule &rule) { return rule.coversAllOf(u"Read"_s); };
    if (action.kind != Action::Kind::Command || action.confinement != Confinement::Sandbox
        || !policy.sandbox.allowsTrials || policy.mode == PermissionMode::Draft
        || !isWithin(action.folder, policy.workFolders.first())
        || std::ranges::any_of(policy.deny + policy.ask, coversAllReads))
        return false;

    // An allowed command goes on trial too if it has to see an earlier trial, or if it must change nothing.
    bool needsTrial = onlyReads(policy, action) ? action.followsTrial : policy.mode == PermissionMode::Plan;
    for (const CommandPart &part : action.command.parts) {
        const PermissionCase asked{policy, action, &part};
        const Verdict verdict = evaluateCase(asked);
        if ((verdict.outcome != Permission::Allow && verdict.step != Verdict::Step::NothingAllows)
            || !std::ranges::all_of(part.paths, std::bind_front(staysWithinOverlay, asked)))
            return false;
        needsTrial |= verdict.outcome != Permission::Allow;
    }
    return needsTrial;
}

Verdict evaluate(const Policy &policy, const Action &action)
{
    if (action.mayRunOnTrial && runsOnTrial(policy, action))
        return {Permission::Allow, Verdict::Step::Trial};
    QList<Verdict> verdicts;
    for (const CommandPart &part : action.command.parts)
        verdicts.append(evaluatePart(policy, action, part));
    // Among verdicts with equal outcomes, the earliest step gives the most useful reason.
    Verdict verdict = verdicts.isEmpty() ? evaluateCase({policy, action})
                                         : std::ranges::max(verdicts, {}, [](const Verdict &each) {
                                               return std::pair(each.outcome, -std::to_underlying(each.step));
                                           });
    verdict.nobodyToAsk = verdict.outcome == Permission::Ask && !policy.mayAsk();
    if (verdict.nobodyToAsk)
        verdict.outcome = Permission::Deny;
    return verdict;
}

Verdict evaluatePart(const Policy &policy, const Action &action, const CommandPart &part)
{
    return evaluateCase({policy, action, &part});
}

bool mayBeLeftToModel(const Policy &policy, const Action &action)
{
    const auto isOrdinary = [&](const PermissionCase &asked) {
        const Verdict verdict = evaluateCase(asked);
        const bool namesASecret = std::ranges::any_of(
            asked.paths(), [&policy](const PathUse &use) { return isSecret(policy, use.named, use.real); });
        return verdict.outcome == Permission::Allow
            || (verdict.outcome == Permission::Ask && !namesASecret
                && QList{Verdict::Step::LeavesSandbox, Verdict::Step::UsesNetwork, Verdict::Step::ShowsPath,
                         Verdict::Step::NothingAllows}
                       .contains(verdict.step));
    };
    if (policy.mode != PermissionMode::Auto || action.wantsSecrets
        || evaluate(policy, action).outcome == Permission::Allow)
        return false;
    return action.command.parts.isEmpty()
        ? isOrdinary({policy, action})
        : std::ranges::all_of(action.command.parts,
                              [&](const CommandPart &part) { return isOrdinary({policy, action, &part}); });
}

bool mayReadUnasked(const Policy &policy, const QString &realPath)
{
    return evaluate(policy, {u"Read"_s, Action::Kind::Read, realPath, realPath}).outcome == Permission::Allow;
}

bool onlyReads(const Policy &policy, const Action &action)
{
    const auto leavesNoTrace = [&policy](const PathUse &use) {
        return !use.writes() || policy.isInPrivateTmp(use.real);
    };
    return std::ranges::all_of(action.command.parts, [&](const CommandPart &part) {
        return part.readOnly && std::ranges::all_of(part.paths, leavesNoTrace);
    });
}

bool deletesFiles(const Policy &policy, const Action &action)
{
    return needsCheckpoint(policy, action)
        && std::ranges::any_of(action.command.parts, [](const CommandPart &part) {
               return std::ranges::any_of(part.paths, &PathUse::deletes);
           });
}

bool isHiddenFromSearch(const Policy &policy, const QString &path)
{
    return isRestrictedByReadRule(policy, path) || policy.isSecret(path);
}

bool isRestrictedByReadRule(const Policy &policy, const QString &path)
{
    return anyMatchesPath(policy.deny, u"Read"_s, path) || anyMatchesPath(policy.ask, u"Read"_s, path);
}

} // namespace systole
