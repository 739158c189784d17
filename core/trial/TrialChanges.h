#pragma once

#include "core/calls/TrialJudge.h"
#include "core/checkpoints/ProjectWriter.h"
#include "core/draft/DraftReview.h"
#include "core/trial/BulkChanges.h"

namespace systole {

/// All that a trial's commands have changed, and what the rules and the mode say to it.
struct TrialChanges {
    Q_DECLARE_TR_FUNCTIONS(TrialChanges)

public:
    TrialPtr trial;
    ReviewRequest request;
    ChangeSet folders; ///< The folders to create or remove along with the changes inside them.
    BulkChanges bulk;
    Verdict strictest{Permission::Allow}; ///< The strictest verdict on any of the changes.
    QStringList rules; ///< The rules that would let everything land without a question.

    /// Reads the trial's upper layer. Its cost follows the changes, not the project. Blocks. Fails, with
    /// words for the model, if some change could not land as it was meant.
    static Result<TrialChanges> of(const TrialJudge::Case &trialCase);

    bool isEmpty() const { return request.changes.isEmpty() && bulk.groups().isEmpty(); }
    /// Returns the decision of the rules and the mode. It takes all changes or none, since a part of them
    /// could be half of a move.
    Decision decisionByRules() const;

    /// Gives the project's files modification times that agree with the build output that has landed. Blocks.
    void alignTimes() const;

    /// Returns a few words for the chat, such as "changed 3 files".
    QString summary() const;
};

} // namespace systole
