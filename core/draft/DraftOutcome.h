#pragma once

#include "core/draft/DraftReview.h"

namespace systole {

/// What a review of a draft came to, in the terms that the model is told. It compares files.
struct DraftOutcome {
    QStringList writtenFiles;
    QStringList corrections; ///< For each file in which a hunk was rejected or rewritten.
    ChangeSet corrected; ///< What that does to the draft.
    QString comments; ///< With the note. Empty if the user wrote neither.

    static DraftOutcome of(const DraftReview &review, const Decision &decision, const ChangeSet &written,
                           const QString &root);

    /// For a review that leaves the draft as it is.
    static QString commentsOn(const DraftReview &review, const Decision &decision, const QString &root);
};

/// From the files as `proposed` has them to the files as `written` does or, if it lacks one, as they were.
ChangeSet differences(const ChangeSet &proposed, const ChangeSet &written);

} // namespace systole
