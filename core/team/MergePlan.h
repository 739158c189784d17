#pragma once

#include "core/draft/DraftReview.h"

namespace systole {

/// The changes of a teammate's draft, merged three ways with the files that the lead has now.
struct MergePlan {
    DraftReview review;
    /// Tells the teammate what it has to put right first. If this is set, none of the changes may be taken.
    QString problem;

    /// Plans the merge of a draft that is not mounted, or only of its files in `onlyPaths`. Writes conflict
    /// markers into the draft's colliding files. A colliding file that cannot have markers is copied from the
    /// lead to `outputFolder`. Blocks.
    static MergePlan of(const Draft::Paths &paths, const std::optional<QStringList> &onlyPaths,
                        const Policy &policy, const QString &outputFolder);
};

/// Returns a draft's changes, and leaves the draft as it is. Blocks.
Result<ChangeSet> changesOfDraft(const Draft::Paths &paths, const Policy &policy);

} // namespace systole
