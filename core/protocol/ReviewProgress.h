#pragma once

#include "core/changes/Diff.h"

#include <QString>

namespace systole {

enum class HunkChoice {
    Accept,
    Reject,
    Later ///< The hunk stays in the draft without being applied. Only a draft's review offers this.
};

/// What the user has done with one hunk of a review.
struct HunkProgress {
    std::optional<HunkChoice> choice; ///< Empty until the user chooses.
    std::optional<QByteArrayList> rewrite; ///< The user's own lines in place of the hunk's new lines.
    bool isSeen = false;
    bool isNew = false; ///< True if the hunk has appeared or changed since the user last looked.
    std::optional<QByteArrayList> seenLines; ///< The new lines of a changed hunk as the user last saw them.

    bool operator==(const HunkProgress &) const = default;
};

/// A comment that the user has attached to a line during a review.
struct LineComment {
    int file = 0; ///< An index into ReviewRequest::changes.
    DiffLine line;
    QString quote; ///< The text of the line at the time the comment was written.
    QString text;
    bool isSent = false; ///< True if the model has had this text in an earlier round.
};

/// The user's earlier work on the changes of a review.
struct ReviewProgress {
    QList<QList<HunkProgress>>
        hunks; ///< Indexed by file and then by hunk. Empty if there is no earlier work.
    QList<LineComment> comments;
    QString note;
};

/// One step of the user's work on an open review.
struct ProgressUpdate {
    struct Entry {
        int file = 0;
        int hunk = 0;
        HunkProgress progress;
    };

    QList<Entry> hunks;
    QList<int> commentedFiles; ///< The files whose comments `comments` replaces.
    QList<LineComment> comments;
    std::optional<QString> note;
};

} // namespace systole
