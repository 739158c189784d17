#pragma once

#include "core/base/Clock.h"

#include <QStringList>

namespace systole {

/// How a check of the selected hunks has ended.
struct CheckResult {
    int exitCode = 0;
    Milliseconds duration{};
    QString output;
    QString report; ///< Tells the model what was checked, and with what result.
};

/// How a model's review has ended. Its findings arrive as comments.
struct ModelReviewResult {
    int findings = 0;
    QString remainder; ///< The part of the model's report that names no line of the review.
};

/// Describes the commit that request::Commit would make.
struct CommitOffer {
    QString id;
    QString branch; ///< Empty if HEAD is detached.
    int files = 0;
    QStringList leftOut; ///< The files that git ignores, or that belong to no repository or to another one.
};

struct Committed {
    QString commit; ///< The commit's short id and its subject.
    QString branch;
    QString remote; ///< The remote that request::Push would push to. Empty if a push is not possible.
    QString pullRequestProgram; ///< "gh" or "glab". Empty if the one that the remote needs is not installed.
    QString warning;
};

} // namespace systole
