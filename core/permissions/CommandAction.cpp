#include "core/permissions/CommandAction.h"

#include "core/base/Files.h"
#include "core/permissions/PermissionChain.h"
#include "core/workspace/GitState.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Git = CommandPart::Git;

/// What the sandbox keeps read-only is offered outside at once, to spare a try that must fail.
bool cannotWorkInside(const CommandPart &part, const Policy &policy)
{
    const auto isTheUsers = [&policy](const QString &folder) { return !policy.isInPrivateTmp(folder); };
    const auto isGuarded = [&policy](const PathUse &use) { return use.writes() && policy.isProtected(use); };
    return (part.git == Git::Writes && std::ranges::any_of(part.gitFolders, isTheUsers))
        || std::ranges::any_of(part.paths, isGuarded);
}

/// git runs what a repository's configuration names, and shows tracked files that the sandbox hides.
bool gitOnlyReads(const CommandPart &part, const Action &action, const Policy &policy)
{
    const auto isGuarded = [&policy](const QString &path) { return isHiddenFromSearch(policy, path); };
    const bool guardsFiles = std::ranges::any_of(policy.deny + policy.ask, [](const Rule &rule) {
        return rule.names(u"Read"_s) && !rule.pathPattern().isEmpty();
    });
    return action.reach != Reach::Outside && std::ranges::all_of(part.gitFolders, [&](const QString &folder) {
               return isWithinAny(folder, policy.workFolders) && !readGitSetup(folder).namesPrograms
                   && (part.git != Git::ReadsHistory || !guardsFiles || !gitTracksAny(folder, isGuarded));
           });
}

} // namespace

Action examineCommand(Action action, const QString &line, const QString &folder, const Policy &policy,
                      const WorkspaceView &workspace, Confiner &confiner)
{
    if (const auto sandbox = policy.sandbox.enabled ? confiner.check() : Result<void>(); !sandbox)
        action.sandboxProblem = sandbox.error().message;
    if (!policy.sandbox.enabled || !action.sandboxProblem.isEmpty())
        action.reach = Reach::Outside;

    const auto hostPath = [&](const QString &path) {
        return action.reach == Reach::Outside ? path : policy.hostPath(path);
    };
    const auto analyse = [&] {
        return CommandAnalysis::of(line, {workspace, folder, policy.home, hostPath});
    };
    action.command = analyse();
    if (action.reach != Reach::Outside && policy.sandbox.mayBeLeft
        && std::ranges::any_of(action.command.parts,
                               [&](const CommandPart &part) { return cannotWorkInside(part, policy); })) {
        action.reach = Reach::Outside;
        action.command = analyse();
    }

    for (CommandPart &part : action.command.parts)
        part.readOnly = part.readOnly && (part.git == Git::NotUsed || gitOnlyReads(part, action, policy));
    return action;
}

} // namespace systole
