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

    /// Returns true if the user has rejected, postponed or rewritten the hunk.
    bool isUnwanted() const { return choice.value_or(HunkChoice::Accept) != HunkChoice::Accept || rewrite; }
    bool operator==(const HunkProgress &) const = default;
};

/// One message in the thread of a LineComment.
struct Remark {
    /// The reviewer is a model that has read the changes without knowing the conversation.
    enum class Author { User, Model, Reviewer };

    Author author = Author::User;
    QString text;
    bool operator==(const Remark &) const = default;
};

/// A thread of remarks on some lines of a review.
struct LineComment {
    int file = 0; ///< An index into ReviewRequest::changes.
    DiffLine line; ///< The last of the lines.
    QString quote; ///< The text of the lines at the time the thread began.
    QString text; ///< What the user has written and not yet sent.
    int lineCount = 1;
    QList<Remark> remarks; ///< What has been said so far, oldest first.
    QString id;
    /// The number by which the model refers to the user's latest remark. It is 0 until a remark is sent.
    int number = 0;

    LineRange lines() const
    {
        const int count = std::clamp(lineCount, 1, line.index + 1);
        return {line.index + 1 - count, count};
    }
    /// Returns true for a reviewer's finding to which the user has not yet replied.
    bool isOpenFinding() const
    {
        return text.isEmpty() && !remarks.isEmpty() && remarks.last().author == Remark::Author::Reviewer;
    }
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
