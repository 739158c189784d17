#include "core/permissions/PermissionChain.h"

#include "core/base/Files.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Outcome = Verdict::Outcome;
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
        return rule.matchesCommand(action.parts.first());
    const auto matchesAs = [&](const QString &family) {
        return rule.matchesPath(family, action.namedPath) || rule.matchesPath(family, action.realPath);
    };
    return action.kind != Kind::Internal && (matchesAs(u"Read"_s) || matchesAs(familyOf(action)));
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
        return {Outcome::Deny, Step::DenyRule, rule->text()};
    if (const Rule *rule = firstMatch(policy.ask, action, restricts))
        return {Outcome::Ask, Step::AskRule, rule->text()};
    if (action.kind == Kind::Edit
        && (policy.isProtected(action.realPath) || policy.isProtected(action.namedPath)))
        return {Outcome::Ask, Step::ProtectedPath};

    const bool inProject = isInAny(action.realPath, policy.workFolders);
    if (action.kind == Kind::Internal
        || (action.kind == Kind::Read && (inProject || isInAny(action.realPath, policy.readableFolders))))
        return {Outcome::Allow, Step::NeedsNoApproval};
    if (const Rule *rule = firstMatch(policy.allow, action, permits))
        return {Outcome::Allow, Step::AllowRule, rule->text()};
    if (action.kind == Kind::Edit && inProject && policy.mode == PermissionMode::AcceptEdits)
        return {Outcome::Allow, Step::Mode};
    return {Outcome::Ask, Step::NothingAllows};
}

Verdict judgeParts(const Policy &policy, const Action &action)
{
    QList<Verdict> verdicts;
    for (const CommandPart &part : action.parts)
        verdicts.append(judgeSingle(policy, {.tool = action.tool, .kind = action.kind, .parts = {part}}));
    return verdicts.isEmpty() ? Verdict() : std::ranges::max(verdicts, {}, &Verdict::outcome);
}

} // namespace

Verdict judge(const Policy &policy, const Action &action)
{
    Verdict verdict = action.kind == Kind::Command ? judgeParts(policy, action) : judgeSingle(policy, action);
    if (verdict.outcome == Outcome::Ask && (!policy.canAsk || policy.mode == PermissionMode::DontAsk))
        verdict.outcome = Outcome::Deny;
    return verdict;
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
