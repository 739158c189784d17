#pragma once

#include "core/changes/ChangeSet.h"
#include "core/protocol/Approval.h"

namespace systole {

// The session and the window both apply these rules to the user's work on a review.

/// Returns `change` with the user's rewrites in place of the hunks' new lines.
FileChange withRewritesOf(const FileChange &change, const QList<HunkProgress> &hunks);

/// Updates the progress on a hunk that has begun to collide. The user has not seen that collision, let alone
/// accepted it.
void noteNewCollision(HunkProgress &progress);

/// Adds a step of the user's work to the review's progress. Leaves out any hunk that the review lacks.
void addProgress(ReviewRequest &review, const ProgressUpdate &update);

/// Returns a new, empty thread on `lines` of `change`, which is the review's `file`.
LineComment newComment(int file, const FileChange &change, Side side, const LineRange &lines);

} // namespace systole
