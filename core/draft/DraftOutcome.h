#pragma once

#include "core/draft/DraftReview.h"

namespace systole {

/// Summarises the result of a draft's review for the model. Creating a DraftOutcome diffs files.
struct DraftOutcome {
    QStringList writtenFiles;
    QStringList corrections; ///< A description for each file in which a hunk was rejected or rewritten.
    ChangeSet corrected; ///< The changes that the rejections and rewrites make to the draft.
    QString comments; ///< The user's comments and note. Empty if the user wrote neither.
    QStringList postponedFiles; ///< The files with hunks that stay in the draft for later.

    static DraftOutcome of(const DraftReview &review, const Decision &decision, const ChangeSet &written,
                           const QString &root);

    /// Returns the outcome of a review that only sends comments, and leaves the draft unchanged. Its
    /// corrections are the user's rewrites.
    static DraftOutcome ofComments(const DraftReview &review, const Decision &decision, const QString &root);
};

/// Returns the changes from the `proposed` versions of files to the `written` versions. A file that is not in
/// `written` returns to its state before the proposal.
ChangeSet differences(const ChangeSet &proposed, const ChangeSet &written);

} // namespace systole
