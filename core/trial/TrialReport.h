#pragma once

#include "core/trial/TrialChanges.h"

namespace systole {

/// What has been decided on a trial's changes, and what has been written.
struct TrialResult {
    Decision decision;
    bool isByUser = false; ///< False if the rules and the mode have decided.
    ChangeSet written;
    QStringList skipped; ///< See BulkChanges::Landing::skipped.
};

/// Words the result for the model and for the chat. It diffs files, so do not call it on the session's
/// thread.
TrialOutcome reportTrial(const TrialChanges &changes, const TrialResult &result, const Policy &policy);

/// Returns the outcome of a trial whose changes were all dropped for `reason`, which is a sentence for the
/// model.
TrialOutcome reportDroppedTrial(ToolOutcome outcome, const QString &reason);

} // namespace systole
