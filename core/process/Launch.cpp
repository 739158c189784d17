#include "core/process/Launch.h"

#include "core/permissions/CommandAccess.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/SandboxView.h"
#include "core/process/SessionSandbox.h"
#include "core/process/UserFunctions.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Nobody sees the text of a script that an unapproved command runs. So the sandbox hides the files that the
/// user wants to be asked about, like those that they have denied.
Policy withAskedFilesHidden(Policy policy)
{
    std::ranges::copy_if(std::as_const(policy.ask), std::back_inserter(policy.deny),
                         [](const Rule &rule) { return rule.names(u"Read"_s); });
    return policy;
}

/// An ask rule for a host that the command names has had its answer. For any other host, it is too late to
/// ask.
QList<Rule> unansweredAskRules(const Policy &policy, const Action &action)
{
    QList<Rule> rules = policy.ask;
    for (const QString &subject : networkSubjects(action))
        rules.removeIf([&subject](const Rule &rule) { return networkRuleFor({rule}, subject) != nullptr; });
    return rules;
}

} // namespace

Result<Launch> Launch::completed(const Context &context, const ScanResult &checkpoint) const
{
    Launch ready = *this;
    QStringList programs;
    for (const CommandPart &part : context.action.command.parts)
        programs.append(part.words.value(0));
    if (const QString functions = context.functions.scriptFor(programs, context.policy.home);
        !functions.isEmpty())
        ready.setup = {setup.script + functions, true};

    if (confinement == Confinement::Outside)
        ready.view = sandboxView(context.policy);
    else if (const auto entered = ready.enterSandbox(context); !entered)
        return fail(entered);

    ready.place = ready.trial ? Place::Trial : ready.bash.overlay ? Place::Draft : Place::Project;
    if (ready.writes && ready.place == Place::Project) {
        ready.monitor = ProtectedPathMonitor::snapshot(context.policy.workFolders);
        ready.checkpointProblem = checkpoint.failure ? checkpoint.failure->message : QString();
    }
    return ready;
}

Result<void> Launch::enterSandbox(const Context &context)
{
    const auto &[action, policy, sandbox, functions] = context;
    if (action.place == Place::Trial) {
        const auto mounted = trial ? trial : Trial::begin(sandbox, policy.workFolders.first());
        if (!mounted)
            return fail(mounted);
        trial = *mounted;
        trial->overlay->refresh();
        bash.overlay = trial->overlay;
        // If the project is a subfolder of a repository, git has to search beyond the mount to find .git.
        bash.environment.insert(u"GIT_DISCOVERY_ACROSS_FILESYSTEM"_s, u"1"_s);
    }
    if (confinement == Confinement::Network) {
        const HostRules rules{hostsFor(policy, action), policy.allow,
                              policy.deny + unansweredAskRules(policy, action)};
        const auto shared = sandbox.sharedNetwork();
        const auto opened =
            shared ? CommandNetwork::open(*shared, rules, action.forwardedPort) : fail(shared);
        if (!opened)
            return fail(opened);
        network = *opened;
    }

    const bool isTrusted = trust == CommandTrust::Sandboxed;
    // With a changed PATH, even a command that only reads may run a program that a trial has built.
    const bool masksAll = !isTrusted && !setup.script.isEmpty();
    QStringList masked = masksAll ? policy.workFolders : foldersToMask(policy, action);
    if (const QString repository = enclosingRepository(policy);
        masked == policy.workFolders && !repository.isEmpty())
        masked.first() = repository;

    const auto wrapped =
        sandbox.wrap(bash, isTrusted && !action.isApprovedByModel ? policy : withAskedFilesHidden(policy),
                     {.network = network ? network->network : nullptr,
                      .readOnly = !writes,
                      .isTrusted = isTrusted,
                      .maskedFolders = masked,
                      .view = action.namedView + extraPathsFor(policy, action)});
    if (!wrapped)
        return fail(wrapped);
    withheldVariables = SessionSandbox::withheldVariables(bash.environment, policy);
    view = action.view;
    bash = *wrapped;
    masksSecrets = SessionSandbox::masksFiles(bash);
    if (network)
        bash.environment.insert(network->variables());
    return {};
}

} // namespace systole
