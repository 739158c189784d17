#pragma once

#include "core/permissions/Policy.h"
#include "core/protocol/Approval.h"

namespace systole {

/// What the rules and the mode say to changes that were made on an overlay, and are now to reach the project.
struct WriteVerdict {
    Verdict strictest{Permission::Allow}; ///< The strictest verdict on any of the changes.
    QStringList rules; ///< The rules that would let everything land without a question.

    /// With `needsReview`, nothing is allowed without a question. Adds to the request's protected paths.
    static WriteVerdict of(ReviewRequest &request, const Policy &policy, bool needsReview);
};

/// Returns the verdict on an edit of `path`, with Ask kept even if nobody can be asked.
Verdict verdictOnWriting(const Policy &policy, const QString &path);

/// Returns the rule that allows edits of `path`, and of all below it if it is a folder.
QString editRuleFor(const QString &path, bool isFolder, const QString &root);

} // namespace systole
