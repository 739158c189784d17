#include "core/permissions/RuleSuggestion.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/permissions/HostRules.h"
#include "core/permissions/SandboxView.h"
#include "core/platform/RealPath.h"
#include "core/shell/ReadOnlyCommands.h"
#include "core/shell/Wrappers.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxRules = 6;
constexpr qsizetype maxPatternLength = 120;

bool isOneOf(const QString &text, const QString &expression)
{
    return wholeMatch(expression).match(text).hasMatch();
}

/// Returns how many leading words identify the command's purpose, or std::nullopt if every word matters.
std::optional<qsizetype> purposeLength(const CommandPart &part)
{
    const QStringList &words = part.words;
    const QString program = programName(words);
    const QString start = program + u' ' + words.value(1);
    const auto through = [&words](qsizetype index, const QString &shape = uR"(\w[\w:./@-]*)"_s) {
        return isOneOf(words.value(index), shape) ? std::optional(index + 1) : std::nullopt;
    };

    // With other arguments, these commands would damage, read or send something else.
    if (part.needsExactRule || readEffectsOf({program})
        || isOneOf(program,
                   u"rm|rmdir|mv|cp|ln|dd|tee|ch(mod|own|grp)|truncate|shred|[gm]?awk|curl|wget"
                   "|ssh|scp|rsync|nc|tar|p?kill(all)?|source|\\.|env|printenv|install"_s)
        || isOneOf(start,
                   u"git (push|reset|config|clean|rebase|checkout|restore|remote|submodule|bisect)"
                   "|docker (run|exec)"_s))
        return std::nullopt;
    if (isOneOf(program, uR"(python[\d.]*|node|deno|ruby|perl|php|java|(ba|da|z)?sh)"_s))
        return through(words.value(1) == u"-m" ? 2 : 1);
    if (isOneOf(start,
                u"(npm|pnpm|yarn|bun|uv|poetry|pipenv|bundle) (run|exec|dlx|x|pip)|docker compose|gh \\w+"_s))
        return isOneOf(words.value(2), uR"(python[\d.]*|node|(ba)?sh)"_s) ? std::nullopt : through(2);
    if (start == u"cmake --build")
        return 2;
    if (isOneOf(program,
                u"git|npm|npx|pnpm|yarn|bunx?|uvx?|poetry|pip3?|cargo|go|docker|podman|kubectl|make"
                "|cmake|just|dotnet|gradlew?|mvnw?|apt(-get)?|systemctl|terraform|aws|gcloud"_s))
        return through(1, uR"([a-z][\w:@/-]*)"_s);
    return 1;
}

QString patternFor(const CommandPart &part)
{
    const auto length = purposeLength(part);
    const QString fixed = part.words.mid(0, length.value_or(-1)).join(u' ');
    if (fixed.isEmpty() || fixed.size() > maxPatternLength || fixed.contains(u'*') || fixed.contains(u'\n'))
        return {};
    const QString assignments =
        part.understood || part.assignments.isEmpty() ? QString() : part.assignments + u' ';
    return assignments + (length ? fixed + u" *"_s : fixed);
}

/// Returns a Read rule for the file's folder, or for the file alone if the folder holds far more than the
/// model asked for.
QString readRuleFor(const Policy &policy, const QString &path)
{
    const QFileInfo info(path);
    const QString folder = info.isDir() ? path : info.path();
    const bool isTooWide =
        policy.isCriticalPath(folder) || policy.isSecret(path) || folder.section(u'/', -1).startsWith(u'.');
    if (isTooWide && info.isDir())
        return {};
    const QString pattern = isTooWide ? path : folder;
    return u"Read(%1%2)"_s.arg(isWithin(pattern, policy.home)
                                   ? u'~' + GlobPattern::escape(pattern.sliced(policy.home.size()))
                                   : u'/' + GlobPattern::escape(pattern),
                               isTooWide ? QString() : u"/**"_s);
}

/// Returns the rules for the hosts, port and paths that a sandboxed command asks for.
QStringList rulesForGrants(const Policy &policy, const Action &action)
{
    QStringList rules;
    for (const QString &subject : networkSubjects(action)) {
        if (!networkRuleFor(policy.allow, subject))
            rules.append(subject == u"domain:*" ? QString() : u"Network(%1)"_s.arg(subject));
    }
    for (const QString &path : action.wantedPaths) {
        if (const QString real = realPath(path); !mayReadUnasked(policy, real) && !isNeverShown(policy, real))
            rules.append(readRuleFor(policy, real));
    }
    return rules;
}

} // namespace

QStringList suggestRules(const Policy &policy, const Action &action)
{
    QStringList rules;
    if (action.kind == Action::Kind::Read)
        rules.append(readRuleFor(policy, action.realPath));
    else if (action.kind == Action::Kind::Fetch)
        rules.append(u"WebFetch(domain:%1)"_s.arg(action.subject));
    else if (action.kind == Action::Kind::WebSearch || action.kind == Action::Kind::Mcp)
        rules.append(action.tool);
    if (action.confinement != Confinement::Outside)
        rules += rulesForGrants(policy, action);
    // With those rules alone, a command may already be allowed, or run on trial.
    const Policy wider = policy.allowing(rules);
    const bool needsMore = rules.isEmpty() || evaluate(wider, action).outcome != Permission::Allow;
    const bool leavesSandbox = policy.sandbox.enabled && action.confinement == Confinement::Outside;
    const QString family = Rule::familyFor(leavesSandbox ? Confinement::Outside : Confinement::Sandbox);
    for (const CommandPart &part : action.command.parts) {
        if (const QString pattern = patternFor(part);
            needsMore && evaluatePart(wider, action, part).outcome != Permission::Allow)
            rules.append(pattern.isEmpty() ? QString() : u"%1(%2)"_s.arg(family, pattern));
    }
    rules.removeDuplicates();

    const bool works = !policy.managedRulesOnly && !rules.contains(QString()) && rules.size() <= maxRules
        && evaluate(policy.allowing(rules), action).outcome == Permission::Allow;
    return works ? rules : QStringList();
}

} // namespace systole
