#include "core/permissions/PermissionChain.h"

#include "core/base/Files.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Step = Verdict::Step;
using Kind = Action::Kind;

bool isInAny(const QString &path, const QStringList &folders)
{
    return std::ranges::any_of(folders, [&path](const QString &folder) { return isWithin(path, folder); });
}

QString familyOf(const Action &action)
{
    return action.kind == Kind::Read ? u"Read"_s : action.kind == Kind::Edit ? u"Edit"_s : action.tool;
}

bool coversTool(const Rule &rule, const Action &action)
{
    return rule.coversAllOf(action.tool) || rule.coversAllOf(familyOf(action));
}

/// A link counts by either of its paths, and what may not be read may not be edited.
bool restricts(const Rule &rule, const Action &action)
{
    if (coversTool(rule, action))
        return true;
    if (action.kind == Kind::Command)
        return std::ranges::any_of(action.parts,
                                   [&rule](const CommandPart &part) { return rule.matchesCommand(part); });
    const auto matchesAs = [&](const QString &family) {
        return rule.matchesPath(family, action.namedPath) || rule.matchesPath(family, action.realPath);
    };
    return action.kind != Kind::Internal && (matchesAs(u"Read"_s) || matchesAs(familyOf(action)));
}

/// Bash runs the commands in front of a syntax error, and any of them could be what the rule names.
bool mightRestrict(const Rule &rule, const Action &action)
{
    return rule.hasCommandPattern() && std::ranges::any_of(action.parts, &CommandPart::unparsed);
}

/// A link counts by where it leads.
bool permits(const Rule &rule, const Action &action)
{
    if (coversTool(rule, action))
        return true;
    return action.kind == Kind::Command ? rule.matchesCommand(action.parts.first())
                                        : rule.matchesPath(familyOf(action), action.realPath);
}

template <typename Matches>
const Rule *firstMatch(const QList<Rule> &rules, const Action &action, Matches matches)
{
    const auto rule = std::ranges::find_if(rules, [&](const Rule &each) { return matches(each, action); });
    return rule == rules.end() ? nullptr : &*rule;
}

/// The chain, for anything but a command of several parts. The steps that can only restrict come first.
Verdict judgeSingle(const Policy &policy, const Action &action)
{
    if (const Rule *rule = firstMatch(policy.deny, action, restricts))
        return {Permission::Deny, Step::DenyRule, rule->text()};
    if (action.hookWish == Permission::Deny)
        return {Permission::Deny, Step::Hook};
    if (const Rule *rule = firstMatch(policy.ask, action, restricts))
        return {Permission::Ask, Step::AskRule, rule->text()};
    for (const QList<Rule> *rules : {&policy.deny, &policy.ask}) {
        if (const Rule *rule = firstMatch(*rules, action, mightRestrict))
            return {Permission::Ask, Step::Unparsed, rule->text()};
    }
    if (action.hookWish == Permission::Ask)
        return {Permission::Ask, Step::Hook};
    if (action.kind == Kind::Edit
        && (policy.isProtected(action.realPath) || policy.isProtected(action.namedPath)))
        return {Permission::Ask, Step::ProtectedPath};

    const bool inProject = isInAny(action.realPath, policy.workFolders);
    if (action.kind == Kind::Internal
        || (action.kind == Kind::Read && (inProject || isInAny(action.realPath, policy.readableFolders))))
        return {Permission::Allow, Step::NeedsNoApproval};
    if (const Rule *rule = firstMatch(policy.allow, action, permits))
        return {Permission::Allow, Step::AllowRule, rule->text()};
    if (action.hookWish == Permission::Allow)
        return {Permission::Allow, Step::Hook};
    if (action.kind == Kind::Edit && inProject && policy.mode == PermissionMode::AcceptEdits)
        return {Permission::Allow, Step::Mode};
    return {Permission::Ask, Step::NothingAllows};
}

Verdict judgeParts(const Policy &policy, const Action &action)
{
    QList<Verdict> verdicts;
    for (const CommandPart &part : action.parts)
        verdicts.append(judgeSingle(
            policy,
            {.tool = action.tool, .kind = action.kind, .parts = {part}, .hookWish = action.hookWish}));
    return verdicts.isEmpty() ? Verdict() : std::ranges::max(verdicts, {}, &Verdict::outcome);
}

} // namespace

Verdict judge(const Policy &policy, const Action &action)
{
    Verdict verdict = action.kind == Kind::Command ? judgeParts(policy, action) : judgeSingle(policy, action);
    if (verdict.outcome == Permission::Ask && (!policy.canAsk || policy.mode == PermissionMode::DontAsk))
        verdict.outcome = Permission::Deny;
    return verdict;
}

bool mayReadUnasked(const Policy &policy, const QString &realPath)
{
    return judge(policy, {u"Read"_s, Kind::Read, realPath, realPath}).outcome == Permission::Allow;
}

bool concerns(const Rule &rule, const Action &action)
{
    return restricts(rule, action) || (action.kind == Kind::Command && mightRestrict(rule, action));
}

bool isHiddenFromSearch(const Policy &policy, const QString &path)
{
    const auto names = [&path](const Rule &rule) { return rule.matchesPath(u"Read"_s, path); };
    return std::ranges::any_of(policy.deny, names) || std::ranges::any_of(policy.ask, names);
}

QString explainDenial(const Verdict &verdict, const Action &action)
{
    if (verdict.step == Step::DenyRule)
        return u"Denied by the user's rule %1. Do not try to get the same effect another way."_s.arg(
            verdict.rule);

    QString what = u"This call"_s;
    if (verdict.step == Step::AskRule)
        what = u"By the rule %1, this call"_s.arg(verdict.rule);
    else if (verdict.step == Step::Unparsed)
        what = u"This command cannot be parsed (check its quotes and here-documents), so it"_s;
    else if (verdict.step == Step::ProtectedPath)
        what = u"Writing to the protected path %1"_s.arg(action.realPath);
    else if (action.kind == Kind::Read)
        what = u"Reading %1, which is outside the project,"_s.arg(action.realPath);
    return what
        + u" needs the user's approval, and nobody can be asked in this session, so it was denied. Do what "
          u"you can "
          "without it, and say in your answer what is left to do."_s;
}

} // namespace systole
