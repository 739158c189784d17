#pragma once

#include "core/base/Result.h"
#include "core/protocol/Approval.h"

namespace systole {

/// An answer that has been checked against its question. Answer describes the members that the two share.
struct Decision {
    bool approved = false;
    HunkSelection hunks;
    QString note;
    QStringList rules;
    std::optional<PermissionMode> mode;
    QStringList answers;
    ChangeSet reviewed; ///< The changes as the user last saw them, including the user's rewrites.
    QList<LineComment> comments;
    QList<bool> keeps;
    HunkSelection later;
    QList<QStringList> formValues;

    /// Validates `answer`. Fails with Conflict if the answer is for an older revision, and with InvalidInput
    /// if the answer chooses something that the question did not offer.
    static Result<Decision> from(const Answer &answer, const ApprovalRequest &question);
};

/// Returns true if `update` names only files and hunks that `review` has, and choices that it offers.
bool fitsReview(const ProgressUpdate &update, const ReviewRequest &review);

} // namespace systole
