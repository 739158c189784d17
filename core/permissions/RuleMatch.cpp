#include "core/permissions/RuleMatch.h"

#include "core/base/Paths.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = Action::Kind;

QString familyOf(const Action &action)
{
    return action.kind == Kind::Read ? u"Read"_s : action.kind == Kind::Edit ? u"Edit"_s : action.tool;
}

bool coversTool(const Rule &rule, const Action &action)
{
    return rule.coversAllOf(action.tool) || rule.coversAllOf(familyOf(action));
}

/// A symlink matches by its own path or by its target. A file that may not be read may not be changed either.
bool restrictsPath(const Rule &rule, const PathUse &use)
{
    const auto matchesAs = [&](const QString &family) {
        return rule.matchesPath(family, use.named) || rule.matchesPath(family, use.real);
    };
    return matchesAs(u"Read"_s) || (use.writes() && matchesAs(u"Edit"_s));
}

/// A command outside the sandbox has network access too, so Network rules also apply to it.
bool namesItsConfinement(const Rule &rule, const Action &action)
{
    return std::ranges::any_of(std::array{Confinement::Sandbox, Confinement::Network, Confinement::Outside},
                               [&](Confinement confinement) {
                                   return confinement <= action.confinement
                                       && rule.names(Rule::familyFor(confinement));
                               });
}

} // namespace

bool restricts(const Rule &rule, const Action &action, const CommandPart *part)
{
    if (coversTool(rule, action) || rule.matchesSubject(action) || rule.matchesParameter(action))
        return true;
    if (!part) {
        const PathUse::Kind kind = action.kind == Kind::Edit ? PathUse::Kind::Change : PathUse::Kind::Read;
        return restrictsPath(rule, {kind, action.namedPath, action.realPath});
    }
    return (namesItsConfinement(rule, action) && rule.matchesCommand(*part))
        || std::ranges::any_of(part->paths, [&rule](const PathUse &use) {
               return use.kind > PathUse::Kind::List && restrictsPath(rule, use);
           });
}

bool mayBeHiddenIn(const CommandPart &part, const Rule &rule, const Action &action)
{
    return part.opaque && rule.hasCommandPattern() && namesItsConfinement(rule, action);
}

bool concerns(const Rule &rule, const Action &action)
{
    return restricts(rule, action, nullptr)
        || std::ranges::any_of(action.command.parts, [&](const CommandPart &part) {
               return restricts(rule, action, &part) || mayBeHiddenIn(part, rule, action);
           });
}

bool isMentionedIn(const CommandPart &part, const Rule &rule)
{
    return std::ranges::any_of(part.paths, [&rule](const PathUse &use) {
        return use.kind == PathUse::Kind::Mention && restrictsPath(rule, use);
    });
}

bool searchesUnder(const Rule &rule, const PathUse &use)
{
    return use.kind == PathUse::Kind::ReadTree && rule.names(u"Read"_s) && rule.reachesInto(use.real);
}

bool permits(const Rule &rule, const Action &action)
{
    // For an allow rule, a symlink matches only by its target.
    return coversTool(rule, action) || rule.matchesSubject(action)
        || rule.matchesPath(familyOf(action), action.realPath);
}

bool permits(const Rule &rule, const QString &family, const CommandPart &part)
{
    return rule.names(family) && rule.matchesCommand(part);
}

bool anyMatchesPath(const QList<Rule> &rules, const QString &family, const QString &path)
{
    return std::ranges::any_of(rules, [&](const Rule &rule) { return rule.matchesPath(family, path); });
}

} // namespace systole
