#pragma once

#include "core/changes/ChangeSet.h"
#include "core/protocol/ReviewProgress.h"

namespace systole {

// These functions find the parts of a model's prose that belong beside lines of a review.

/// Returns the answers in `text` by the number of their comment. Each begins like "Comment 3:".
QMap<int, QString> answersIn(const QString &text);

struct Findings {
    QList<LineComment> comments;
    QString remainder; ///< The text that names no line of the changes.
};

/// Returns the findings in a reviewer's report. Each is a paragraph that begins like "src/a.c:12-14:".
Findings findingsIn(const QString &report, const ChangeSet &changes, const QString &root);

} // namespace systole
