#pragma once

#include "ui/review/ReviewModel.h"

namespace systole {

/// Says which hunks of a review to show. A filter never changes what is applied.
struct ReviewFilter {
    QString path; ///< Shows only the files whose path holds each of these words, in any case.
    bool showsOnlyNew = false;
    bool hidesWhitespace = false;

    /// Returns the hidden hunks of each file.
    QList<QSet<int>> hiddenIn(const ReviewModel &review) const;
};

/// Returns true if the hunk only changes the amount of white space, or blank lines. Joining or splitting
/// words or lines is more than that.
bool changesOnlyWhitespace(const FileChange &change, int hunk);

/// Returns true for a lock file, and for a file whose name or first lines say that a tool has written it.
bool looksGenerated(const FileChange &change);

} // namespace systole
