#include "core/permissions/CommandAction.h"

#include "core/base/Paths.h"
#include "core/git/GitSetup.h"
#include "core/git/TrackedFiles.h"
#include "core/permissions/EnvFiles.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/RuleFiles.h"
#include "core/permissions/SandboxView.h"
#include "core/platform/RealPath.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Git = CommandPart::Git;

/// Returns true if `part` writes to a path that the sandbox keeps read-only. Such a command is offered for
/// running outside the sandbox at once, which avoids an attempt that is sure to fail.
bool cannotWorkInside(const CommandPart &part, const Policy &policy)
{
    const auto isTheUsers = [&policy](const QString &folder) {
        return !folder.isEmpty() && !policy.isInPrivateTmp(folder);
    };
    const auto isGuarded = [&policy](const PathUse &use) { return use.writes() && policy.isProtected(use); };
    return (part.git == Git::Writes && std::ranges::any_of(part.gitFolders, isTheUsers))
        || std::ranges::any_of(part.paths, isGuarded);
}

/// Outside the sandbox, git runs the hooks of any repository that it finds, and an earlier command may have
/// created that repository.
bool staysInTheUsersRepositories(const CommandPart &part, const Policy &policy)
{
    return std::ranges::all_of(part.gitFolders, [&policy](const QString &folder) {
        return !folder.isEmpty()
            && std::ranges::any_of(policy.workFolders,
                                   [found = GitSetup::of(folder).gitFolders](const QString &own) {
                                       return GitSetup::of(own).gitFolders == found;
                                   });
    });
}

/// Even a read-only git command runs programs named in the repository's configuration, and can show files
/// that the sandbox hides.
bool gitOnlyReads(const CommandPart &part, const QString &folder, const Policy &policy)
{
    const GitSetup git = GitSetup::of(folder);
    if (!isWithinAny(folder, policy.workFolders) || git.configuresPrograms)
        return false;
    const bool guardsFiles = std::ranges::any_of(policy.deny + policy.ask, [&git](const Rule &rule) {
        return rule.names(u"Read"_s) && !git.workingTree.isEmpty() && rule.reachesInto(git.workingTree);
    });
    if (part.git == Git::ReadsHistory)
        return !guardsFiles
            && (git.workingTree.isEmpty() || isWithinAny(git.workingTree, policy.workFolders));
    return part.git != Git::ReadsTracked || !guardsFiles
        || !gitTracksAny(folder, readRuleTest(policy.deny + policy.ask));
}

/// The sandbox cannot hide the copies of a file in git's history. A command that could print a copy of a file
/// under a Read rule is therefore not run without a question.
bool historyMayRevealFiles(const Action &action, const Policy &policy)
{
    const QString tree = GitSetup::of(policy.workFolders.first()).workingTree;
    const auto guardsFiles = [&tree](const Rule &rule) {
        return rule.names(u"Read"_s) && rule.reachesInto(tree);
    };
    if (tree.isEmpty() || std::ranges::none_of(policy.deny + policy.ask, guardsFiles))
        return false;
    return std::ranges::count(action.command.parts, Git::ReadsHistory, &CommandPart::git) > 0
        || gitTracksAny(tree, readRuleTest(policy.deny + policy.ask));
}

bool searchesSecrets(const PathUse &use, const Policy &policy)
{
    const auto isSearched = [&use](const QString &store) {
        return store != use.real && isWithin(store, use.real) && QFileInfo::exists(store);
    };
    return use.kind == PathUse::Kind::ReadTree && isWithinAny(use.real, policy.workFolders)
        && (std::ranges::any_of(policy.secretStores, isSearched) || !secretEnvFilesIn(use.real).isEmpty());
}

/// Tightens `part` for running outside the sandbox, where fewer commands are harmless and a prefix rule
/// covers fewer commands.
void distrustOutside(CommandPart &part, const Action &action, const Policy &policy)
{
    const bool isInProject =
        isWithinAny(QStandardPaths::findExecutable(part.words.value(0)), policy.workFolders);
    const bool gitRunsAnyway = std::ranges::count(action.command.parts, Git::Writes, &CommandPart::git) > 0;
    const bool gitIsSafe = !isInProject && staysInTheUsersRepositories(part, policy);
    part.readOnly =
        part.readOnly && !isInProject && (part.git == Git::NotUsed || (gitRunsAnyway && gitIsSafe));
    // Only the sandbox can hide or mask a secret.
    part.readOnly = part.readOnly && std::ranges::none_of(part.paths, [&policy](const PathUse &use) {
                        return searchesSecrets(use, policy);
                    });
    if (!policy.sandbox.enabled)
        return;

    part.understood &= part.gitFolders.isEmpty() || gitIsSafe;
    // A command such as `git commit -F ~/.ssh/id_rsa` must not pass on a prefix rule.
    part.needsExactRule |= std::ranges::any_of(part.paths, [&](const PathUse &use) {
        return use.kind == PathUse::Kind::Mention && !isWithinAny(use.real, policy.workFolders)
            && !policy.isInPrivateTmp(use.real) && QFileInfo(use.real).isFile()
            && !QFileInfo(use.real).isExecutable();
    });
}

} // namespace

Action examineCommand(Action action, const QString &line, const Policy &policy,
                      const WorkspaceView &workspace, const SandboxChecks &checks)
{
    if (const auto sandbox = policy.sandbox.enabled ? checks.sandbox() : Result<void>(); !sandbox)
        action.sandboxProblem = sandbox.error().message;
    if (!policy.sandbox.enabled || !action.sandboxProblem.isEmpty())
        action.confinement = Confinement::Outside;

    const auto hostPath = [&](const QString &path) {
        return action.confinement == Confinement::Outside ? path : policy.hostPath(path);
    };
    const auto analyse = [&] {
        return CommandAnalysis::of(line, {workspace, action.folder, policy.home, hostPath});
    };
    action.command = analyse();
    // In draft mode the command stays in the sandbox. Outside, it would work on the real files, while the
    // model means the draft's files.
    if (action.confinement != Confinement::Outside && policy.sandbox.allowsUnsandboxed
        && policy.mode != PermissionMode::Draft
        && std::ranges::any_of(action.command.parts,
                               [&](const CommandPart &part) { return cannotWorkInside(part, policy); })) {
        action.confinement = Confinement::Outside;
        action.command = analyse();
    }

    for (CommandPart &part : action.command.parts) {
        part.readOnly = part.readOnly && std::ranges::all_of(part.gitFolders, [&](const QString &start) {
                            return gitOnlyReads(part, start, policy);
                        });
        if (action.confinement == Confinement::Outside)
            distrustOutside(part, action, policy);
    }
    if (action.confinement != Confinement::Outside) {
        action.namedView = sandboxView(policy);
        std::ranges::transform(action.namedView, std::back_inserter(action.view), realPath);
        for (QString &path : action.wantedPaths)
            path = QDir::cleanPath(workspace.absolute(path));
    }
    // A rule for the wanted paths, which the user may be offered, would let the command run on trial.
    action.mayRunOnTrial = action.mayRunOnTrial
        && (runsOnTrial(policy, action) || !action.wantedPaths.isEmpty())
        && !historyMayRevealFiles(action, policy) && checks.overlay();
    return action;
}

} // namespace systole
