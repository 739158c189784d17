#include "core/trial/WriteVerdict.h"

#include "core/base/Paths.h"
#include "core/permissions/PermissionChain.h"

using namespace Qt::StringLiterals;

namespace systole {

WriteVerdict WriteVerdict::of(ReviewRequest &request, const Policy &policy, bool needsReview)
{
    WriteVerdict all;
    const QStringList savedMeanwhile = request.trial.value_or(TrialFacts()).savedMeanwhile;
    for (const FileChange &change : std::as_const(request.changes)) {
        const QString &path = change.path();
        // A file named HEAD can make git take its folder for a repository, and run what that configures.
        if (path.endsWith(u"/HEAD") && !request.protectedPaths.contains(path))
            request.protectedPaths.append(path);
        Verdict verdict = verdictOnWriting(policy, path);
        if (needsReview || request.protectedPaths.contains(path) || savedMeanwhile.contains(path))
            verdict.outcome = std::max(verdict.outcome, Permission::Ask);
        if (verdict.outcome != Permission::Allow)
            all.rules.append(editRuleFor(path, false, policy.workFolders.first()));
        if (verdict.outcome > all.strictest.outcome)
            all.strictest = verdict;
    }
    return all;
}

Verdict verdictOnWriting(const Policy &policy, const QString &path)
{
    Verdict verdict = evaluate(policy, {u"Edit"_s, Action::Kind::Edit, path, path});
    if (std::exchange(verdict.nobodyToAsk, false))
        verdict.outcome = Permission::Ask;
    return verdict;
}

QString editRuleFor(const QString &path, bool isFolder, const QString &root)
{
    const QString pattern = GlobPattern::escape(displayPath(path, root));
    // A pattern without a slash would match that name in every folder.
    return u"Edit(%1)"_s.arg(isFolder && !pattern.startsWith(u'~') ? pattern + u"/**"_s : u"./"_s + pattern);
}

} // namespace systole
