#include "core/draft/DraftDiff.h"

#include "core/base/Paths.h"
#include "core/changes/Patch.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ToolOutput describeChanges(const ChangeSet &changes, const Policy &policy, bool readsAreWatched,
                           const QString &root)
{
    ChangeSet shown;
    QStringList named;
    for (const FileChange &change : changes) {
        const bool isText = !change.before().bytes.contains('\0') && !change.after().bytes.contains('\0');
        if (isText && !readsAreWatched && fitsInPatch(change) && !isHiddenFromSearch(policy, change.path()))
            shown.append(change);
        else
            named.append(displayPath(change.path(), root));
    }
    const auto patch = formatPatch(shown, root);
    if (!patch)
        return ToolOutput::failure(patch.error());
    const QString rest = named.isEmpty() ? QString() : u"Also changed, but not shown: "_s + named.join(u", ");
    return {.text = changes.isEmpty() ? u"The draft has no changes."_s : QString::fromUtf8(*patch) + rest};
}

} // namespace

QFuture<ToolOutput> diffOfDraft(DraftWorkspace &workspace, Checkpoints &checkpoints,
                                const SideEffectContext &context)
{
    return checkpoints.run([&workspace, policy = context.policy,
                            readsAreWatched = context.readsAreWatched](ChangeRecorder &recorder) {
        if (!workspace.draft())
            return ToolOutput::failure(
                u"This is not draft mode: your changes are in the project. Use git diff."_s);
        recorder.syncDraft();
        const auto review = workspace.reviewer().review(*workspace.draft(), policy);
        return review ? describeChanges(review->request.changes, policy, readsAreWatched, workspace.root())
                      : ToolOutput::failure(review.error());
    });
}

} // namespace systole
