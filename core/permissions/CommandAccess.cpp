#include "core/permissions/CommandAccess.h"

#include "core/permissions/PermissionChain.h"
#include "core/permissions/PermissionSteps.h"
#include "core/permissions/SandboxView.h"
#include "core/platform/RealPath.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {

bool isTrusted(const Policy &policy, const Action &action)
{
    if (action.isApproved || policy.mode == PermissionMode::BypassPermissions)
        return true;
    QList<Verdict::Step> steps;
    for (const CommandPart &part : action.command.parts)
        steps.append(evaluatePart(policy, action, part).step);
    steps.removeAll(Verdict::Step::NeedsNoApproval);
    return action.place != Place::Trial && !steps.isEmpty()
        && steps.count(Verdict::Step::AllowRule) + steps.count(Verdict::Step::Hook) == steps.size();
}

QStringList extraPathsFor(const Policy &policy, const Action &action)
{
    QStringList paths = action.wantedPaths;
    const bool isApproved = action.isApproved || policy.mode == PermissionMode::BypassPermissions;
    const bool trusted = isTrusted(policy, action);
    for (const CommandPart &part : action.command.parts) {
        for (const PathUse &use : part.paths) {
            // A prefix rule says nothing about a program's arguments, so they cannot widen the view under it.
            const bool isCovered = isApproved || (trusted && use.kind != PathUse::Kind::Mention);
            if (!use.real.isEmpty() && (isCovered || mayAccess(policy, Action::Kind::Read, use)))
                paths.append(realPath(use.named) == use.real ? use.named : use.real);
        }
    }
    paths.removeDuplicates();
    paths.removeIf([&](const QString &path) {
        const QString real = realPath(path);
        return isWithinAny(real, policy.workFolders + action.view) || policy.isInPrivateTmp(real)
            || real == u"/tmp" || isNeverShown(policy, real) || !QFileInfo::exists(real);
    });
    return paths;
}

QStringList hostsFor(const Policy &policy, const Action &action)
{
    const auto hasCommandRule = [&](const CommandPart &part) {
        return ruleForConfinement({policy, action, &part}) != nullptr;
    };
    // A rule that names the command, such as Network(npm install *), is for whichever hosts the command
    // needs.
    const bool reachesAnyHost = !action.hosts.isEmpty()
        && (policy.mode == PermissionMode::BypassPermissions
            || std::ranges::any_of(action.command.parts, hasCommandRule));
    return reachesAnyHost ? action.hosts + QStringList{u"*"_s} : action.hosts;
}

QStringList foldersToMask(const Policy &policy, const Action &action)
{
    if (action.isApprovedByModel)
        return policy.workFolders;
    if (action.isApproved || action.wantsSecrets || policy.mode == PermissionMode::BypassPermissions)
        return {};
    QStringList folders;
    for (const CommandPart &part : action.command.parts) {
        const Verdict::Step step = evaluatePart(policy, action, part).step;
        if (step == Verdict::Step::Mode || action.place == Place::Trial)
            return policy.workFolders;
        // A read-only command needs approval for each secret that it names, so only a recursive search can
        // reach a secret without approval.
        for (const PathUse &use : step == Verdict::Step::NeedsNoApproval ? part.paths : QList<PathUse>()) {
            if (use.kind == PathUse::Kind::ReadTree && !policy.isSecret(use.real))
                folders.append(use.real);
        }
    }
    return folders;
}

} // namespace systole
