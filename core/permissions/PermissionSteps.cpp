#include "core/permissions/PermissionSteps.h"

#include "core/base/Addresses.h"
#include "core/base/Paths.h"
#include "core/permissions/HostRules.h"
#include "core/permissions/RuleMatch.h"
#include "core/permissions/SandboxView.h"
#include "core/platform/RealPath.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using enum Permission;
using Step = Verdict::Step;
using Kind = Action::Kind;
using Finding = std::optional<Verdict>;

/// Returns true if a Read or Edit call could use the file in this way without approval.
bool isAllowedUnasked(const PermissionCase &asked, const PathUse &use)
{
    if (use.writes())
        return mayAccess(asked.policy, Kind::Edit, use)
            && (!isSecret(asked.policy, use.named, use.real) || mayAccess(asked.policy, Kind::Read, use));
    if (use.kind == PathUse::Kind::List && isWithinAny(use.real, asked.policy.workFolders))
        return true;
    const auto asksInside = [&use](const Rule &rule) { return searchesUnder(rule, use); };
    return std::ranges::none_of(asked.policy.ask, asksInside) && mayAccess(asked.policy, Kind::Read, use);
}

/// Returns the part's first path that a tool could not use without approval. With `redirectionsOnly`, only
/// the paths of redirections are checked.
std::optional<PathUse> firstRestrictedPath(const PermissionCase &asked, bool redirectionsOnly)
{
    for (const PathUse &use : asked.paths()) {
        if ((use.byRedirection || !redirectionsOnly) && !isAllowedUnasked(asked, use))
            return use;
    }
    return std::nullopt;
}

bool isHarmless(const PermissionCase &asked)
{
    return asked.part->readOnly && !firstRestrictedPath(asked, false);
}

template <typename Matches>
const Rule *firstRule(const QList<Rule> &rules, const Matches &matches)
{
    const auto rule = std::ranges::find_if(rules, matches);
    return rule == rules.end() ? nullptr : &*rule;
}

Finding byRules(const PermissionCase &asked, bool managed)
{
    const Policy &policy = asked.policy;
    const auto find = [managed](const QList<Rule> &rules, const auto &matches) {
        const Rule *found =
            firstRule(rules, [&](const Rule &rule) { return rule.isManaged() == managed && matches(rule); });
        return found ? std::optional(found->text()) : std::nullopt;
    };
    const auto denyOrAsk = [&](const auto &matches) -> Finding {
        if (const auto rule = find(policy.deny, matches))
            return Verdict{Deny, managed ? Step::Managed : Step::DenyRule, *rule};
        if (const auto rule = find(policy.ask, matches))
            return Verdict{Ask, managed ? Step::Managed : Step::AskRule, *rule};
        return std::nullopt;
    };
    const auto applies = [&](const Rule &rule) { return restricts(rule, asked.action, asked.part); };
    if (Finding found = denyOrAsk(applies); found || !asked.part)
        return found;

    const auto namesAHost = [subjects = networkSubjects(asked.action)](const Rule &rule) {
        return std::ranges::any_of(
            subjects, [&rule](const QString &subject) { return networkRuleFor({rule}, subject) != nullptr; });
    };
    if (Finding found = denyOrAsk(namesAHost))
        return found;

    const QList<Rule> both = policy.deny + policy.ask;
    const auto isMentioned = [&](const Rule &rule) { return isMentionedIn(*asked.part, rule); };
    if (const auto rule = find(asked.isSandboxed() ? policy.ask : both, isMentioned))
        return Verdict{Ask, Step::AskRule, *rule};
    // The sandbox is sure to hide every denied file only within the project.
    const auto isSearched = [&](const Rule &rule) {
        return std::ranges::any_of(asked.part->paths, [&](const PathUse &use) {
            return searchesUnder(rule, use)
                && (!asked.isSandboxed() || !isWithinAny(use.real, policy.workFolders));
        });
    };
    if (const auto rule = find(policy.deny, isSearched))
        return Verdict{Ask, Step::AskRule, *rule};
    if (const auto rule =
            find(both, [&](const Rule &each) { return mayBeHiddenIn(*asked.part, each, asked.action); }))
        return Verdict{Ask, Step::Opaque, *rule};
    return std::nullopt;
}

/// An MCP tool is treated as read-only only if its server says so and the user has a rule that allows it.
bool mayActElsewhere(const PermissionCase &asked)
{
    const auto allowsIt = [&asked](const Rule &rule) { return permits(rule, asked.action); };
    return asked.action.kind == Kind::Mcp
        && (!asked.action.claimsReadOnly || std::ranges::none_of(asked.policy.allow, allowsIt));
}

// Step 2. The steps are numbered as in docs/permissions.md.
Finding byManagedPolicy(const PermissionCase &asked)
{
    if (asked.part && !asked.isSandboxed() && !asked.policy.sandbox.allowsUnsandboxed)
        return Verdict{Deny, Step::LeavesSandbox};
    return byRules(asked, true);
}

// Step 3
Finding byPlanMode(const PermissionCase &asked)
{
    if (asked.policy.mode != PermissionMode::Plan)
        return std::nullopt;
    if (asked.action.kind == Kind::Edit)
        return Verdict{Deny, Step::PlanMode};
    // Outside the sandbox, the project cannot be mounted read-only.
    if ((asked.part && !asked.isSandboxed() && !isHarmless(asked)) || mayActElsewhere(asked))
        return Verdict{Ask, Step::PlanMode};
    return std::nullopt;
}

// Step 4
Finding byDenyAndAskRules(const PermissionCase &asked)
{
    return byRules(asked, false);
}

// Step 5
Finding byHooks(const PermissionCase &asked)
{
    const Permission decision = asked.action.hookDecision.value_or(Allow);
    return decision == Allow ? Finding() : Verdict{decision, Step::Hook};
}

// Step 6
Finding byProtection(const PermissionCase &asked)
{
    static const QRegularExpression rootIfUnset(uR"(\A"?\$\{?\w+\}?"?/\*?"?\z)"_s);
    const Policy &policy = asked.policy;
    // bash runs the lines before a syntax error, and the effects of those lines are unknown.
    if (asked.part && asked.part->unparsed)
        return Verdict{Ask, Step::Opaque};
    const PathUse edit{PathUse::Kind::Change, asked.action.namedPath, asked.action.realPath};
    for (const PathUse &use : asked.action.kind == Kind::Edit ? QList{edit} : asked.paths()) {
        const bool mayBeCritical =
            use.real.isEmpty() ? use.named.contains(rootIfUnset) : policy.isCriticalPath(use.real);
        if (use.kind == PathUse::Kind::Remove && mayBeCritical)
            return Verdict{Ask, Step::Destruction, {}, use.named};
        if (use.writes() && policy.isProtected(use))
            return Verdict{Ask, Step::ProtectedPath, {}, use.real.isEmpty() ? use.named : use.real};
    }
    return std::nullopt;
}

// Step 6, continued
Finding byCheckpoint(const PermissionCase &asked)
{
    const auto &[policy, action, part] = asked;
    if (!part || !needsCheckpoint(policy, action))
        return std::nullopt;
    if (!action.checkpointProblem.isEmpty()
        && (!part->readOnly || std::ranges::any_of(part->paths, &PathUse::writes)))
        return Verdict{Ask, Step::NoCheckpoint};
    const auto isExactRule = [&asked](const Rule &rule) {
        return rule.isExact() && rule.hasCommandPattern() && rule.matchesCommand(*asked.part);
    };
    for (const PathUse &use : part->paths) {
        const auto isLost = [&use](const QString &uncovered) {
            return isWithin(uncovered, use.real)
                || (isWithin(use.real, uncovered) && QFileInfo::exists(use.real));
        };
        if (!use.deletes() || use.real.isEmpty() || std::ranges::any_of(policy.allow, isExactRule))
            continue;
        if (const auto lost = std::ranges::find_if(action.uncovered, isLost); lost != action.uncovered.end())
            return Verdict{Ask, Step::NoCheckpoint, {}, isWithin(*lost, use.real) ? *lost : use.real};
    }
    return std::nullopt;
}

// Step 7
Finding bySandbox(const PermissionCase &asked)
{
    const auto &[policy, action, part] = asked;
    // Such a call also acts outside the draft, which no allow rule was written to permit.
    if (((part && !asked.isSandboxed()) || mayActElsewhere(asked)) && policy.mode == PermissionMode::Draft)
        return Verdict{Ask, Step::LeavesSandbox};
    if (!part || action.confinement == Confinement::Sandbox || !policy.sandbox.enabled
        || policy.mode == PermissionMode::BypassPermissions || ruleForConfinement(asked))
        return std::nullopt;
    const auto isAllowed = [&asked](const QString &subject) {
        return networkRuleFor(asked.policy.allow, subject) != nullptr;
    };
    if (action.confinement == Confinement::Network && std::ranges::all_of(networkSubjects(action), isAllowed))
        return std::nullopt;
    // A harmless part such as `| tail` needs no rule of its own. But if every part is read-only, the request
    // for more access must still be approved for some part.
    const bool isNotTheReason = !action.sandboxProblem.isEmpty()
        || !std::ranges::all_of(action.command.parts, &CommandPart::readOnly);
    if (isNotTheReason && isHarmless(asked))
        return std::nullopt;
    return Verdict{Ask, action.confinement == Confinement::Network ? Step::UsesNetwork : Step::LeavesSandbox};
}

// Step 7, continued
Finding byWantedPaths(const PermissionCase &asked)
{
    for (const QString &path : asked.isSandboxed() ? asked.action.wantedPaths : QStringList()) {
        if (const QString real = realPath(path); !isNeverShown(asked.policy, real)
            && !mayAccess(asked.policy, Kind::Read, {PathUse::Kind::Read, path, real}))
            return Verdict{Ask, Step::ShowsPath, {}, real};
    }
    return std::nullopt;
}

// Step 7, continued
Finding byAddress(const PermissionCase &asked)
{
    QList<Rule> exactRules = asked.action.hosts.isEmpty() ? QList<Rule>() : asked.policy.allow;
    exactRules.removeIf([](const Rule &rule) { return !rule.isExact(); });
    for (const QString &entry : asked.isSandboxed() ? asked.action.hosts : QStringList()) {
        if (isPrivateEntry(entry) && !networkRuleFor(exactRules, u"domain:"_s + entry))
            return Verdict{Ask, Step::PrivateAddress, {}, entry};
    }
    const auto isExactRule = [&asked](const Rule &rule) { return rule.matchesExactly(asked.action); };
    if (asked.action.kind != Kind::Fetch || !isPrivateHost(asked.action.subject)
        || std::ranges::any_of(asked.policy.allow, isExactRule))
        return std::nullopt;
    return Verdict{Ask, Step::PrivateAddress};
}

// Step 8
bool needsNoApproval(const PermissionCase &asked)
{
    const auto &[policy, action, part] = asked;
    if (part)
        return !action.wantsSecrets && isHarmless(asked);
    return action.kind == Kind::Internal
        || (action.kind == Kind::Read && !isSecret(policy, action.namedPath, action.realPath)
            && (isWithinAny(action.realPath, policy.workFolders + policy.readableFolders)
                || policy.isInPrivateTmp(action.realPath)));
}

const Rule *allowingRule(const PermissionCase &asked)
{
    const QList<Rule> &rules = asked.policy.allow;
    if (!asked.part)
        return firstRule(rules, [&](const Rule &rule) { return permits(rule, asked.action); });
    if (const Rule *everything =
            firstRule(rules, [](const Rule &rule) { return rule.coversAllOf(u"Bash"_s); }))
        return everything;
    if (firstRestrictedPath(asked, true))
        return nullptr;
    const Rule *rule = ruleForConfinement(asked);
    return rule ? rule
                : firstRule(rules, [&](const Rule &each) { return permits(each, u"Bash"_s, *asked.part); });
}

/// In draft mode a command needs no approval, unless it plainly names a file beyond the draft.
Verdict byDraftMode(const PermissionCase &asked)
{
    for (const PathUse &use : asked.paths()) {
        if (!staysWithinOverlay(asked, use))
            return {Ask, Step::NothingAllows, {}, use.named};
    }
    return {Allow, Step::Mode};
}

// Steps 8 to 10
Verdict byAllowances(const PermissionCase &asked)
{
    const auto &[policy, action, part] = asked;
    if (needsNoApproval(asked))
        return {Allow, Step::NeedsNoApproval};
    if (const Rule *rule = allowingRule(asked))
        return {Allow, Step::AllowRule, rule->text()};
    const bool isContained = part ? asked.isSandboxed() : policy.isInEditableFolder(action.realPath);
    if (action.hookDecision == Allow || (action.projectHookAllows && isContained))
        return {Allow, Step::Hook};
    const bool allowsEdits = policy.mode == PermissionMode::AcceptEdits || policy.mode == PermissionMode::Auto
        || policy.mode == PermissionMode::Draft;
    if (policy.mode == PermissionMode::BypassPermissions
        || (allowsEdits && action.kind == Kind::Edit && isContained))
        return {Allow, Step::Mode};
    if (action.wantsSecrets
        || (action.kind == Kind::Read && isSecret(policy, action.namedPath, action.realPath)))
        return {Ask, Step::Secret, {}, action.namedPath};
    if (part && policy.mode == PermissionMode::Draft)
        return byDraftMode(asked);
    const auto restricted = part ? firstRestrictedPath(asked, !part->readOnly) : std::nullopt;
    return {Ask, Step::NothingAllows, {}, restricted.value_or(PathUse()).named};
}

} // namespace

bool mayAccess(const Policy &policy, Kind kind, const PathUse &use)
{
    const Action access{kind == Kind::Edit ? u"Edit"_s : u"Read"_s, kind, use.named, use.real};
    if (use.real == u"/dev/null")
        return true;
    return !use.real.isEmpty()
        && (policy.isInPrivateTmp(use.real) || evaluateCase({policy, access}).outcome == Allow);
}

bool isSecret(const Policy &policy, const QString &named, const QString &real)
{
    return policy.isSecret(real) || (named != real && policy.isSecret(named));
}

bool needsCheckpoint(const Policy &policy, const Action &action)
{
    const bool sparesProject = policy.mode == PermissionMode::Plan || policy.mode == PermissionMode::Draft;
    return policy.mode != PermissionMode::BypassPermissions
        && (!sparesProject || action.confinement == Confinement::Outside);
}

const Rule *ruleForConfinement(const PermissionCase &asked)
{
    const Confinement confinement = asked.action.confinement;
    return firstRule(asked.policy.allow, [&](const Rule &rule) {
        return confinement != Confinement::Sandbox
            && (permits(rule, Rule::familyFor(confinement), *asked.part)
                || permits(rule, Rule::familyFor(Confinement::Outside), *asked.part));
    });
}

bool staysWithinOverlay(const PermissionCase &asked, const PathUse &use)
{
    const Policy &policy = asked.policy;
    if (use.kind == PathUse::Kind::Mention || use.real.isEmpty() || policy.isInPrivateTmp(use.real)
        || isWithin(use.named, u"/dev") || isWithin(use.named, u"/proc"))
        return true;
    if (isSecret(policy, use.named, use.real))
        return use.kind == PathUse::Kind::List ? isWithinAny(use.real, policy.workFolders)
                                               : isAllowedUnasked(asked, use);
    if (use.writes())
        return isWithin(use.real, policy.workFolders.first());
    // The analysis allows for a `cd` that fails, so `cd src; make; cd ..` seems to name paths above the
    // project.
    const bool revealsNothing = asked.part->words.value(0) == u"cd" || !QFileInfo::exists(use.real);
    return revealsNothing || isAllowedUnasked(asked, use) || isWithinAny(use.real, asked.action.view);
}

Verdict evaluateCase(const PermissionCase &asked)
{
    Finding strictest;
    for (const auto step : {byManagedPolicy, byPlanMode, byDenyAndAskRules, byHooks, byProtection,
                            byCheckpoint, byAddress, bySandbox, byWantedPaths}) {
        if (const Finding found = step(asked); found && (!strictest || found->outcome > strictest->outcome))
            strictest = found;
    }
    return strictest ? *strictest : byAllowances(asked);
}

} // namespace systole
