#pragma once

#include "core/calls/ReviewLog.h"
#include "core/protocol/Approval.h"

#include <QSet>

namespace systole {

/// Remembers the user's choices, rewrites, comments and seen marks, and finds them again in later reviews.
///
/// A hunk is known by its lines and by its place in the file that it changes. That place is followed through
/// the user's saves by a diff, so equal hunks in one file stay apart. All functions block.
class ReviewRecord
{
public:
    explicit ReviewRecord(const QString &path = {})
        : m_log(path)
    {
    }

    /// Returns the earlier work that concerns `review`.
    ReviewProgress recall(const ReviewRequest &review);

    /// Stores a step of the work on `review`, which must fit the review. With `isFirst`, also notes which
    /// hunks the review has, so that later ones can be told to be new.
    Result<void> save(const ReviewRequest &review, const ProgressUpdate &update, bool isFirst);

    /// Adds threads on `shown`, which is a file's change with the user's rewrites.
    Result<void> addComments(const FileChange &shown, const QList<LineComment> &added);
    /// Turns the text of the threads in `sent` into remarks, and forgets the note.
    Result<void> markSent(const QList<LineComment> &sent);
    /// Adds the model's answers to the threads with these numbers. Returns true if there was such a thread.
    bool addAnswers(const QMap<int, QString> &answers);
    int highestCommentNumber();
    /// Forgets all work on the files of `decided`, except on the hunks that `later` selects.
    Result<void> conclude(const ReviewRequest &decided, const HunkSelection &later);
    void clear() { std::ignore = m_log.rewrite({}); }

private:
    QList<HunkProgress> recallHunks(const FileChange &change, const QList<ReviewLog::MarkedHunk> &marked,
                                    HunkChoice ifChanged) const;
    QList<int> renamedWithUnwantedHunks(const ChangeSet &changes,
                                        const QHash<QString, QList<ReviewLog::MarkedHunk>> &marked) const;
    QList<LineComment> recallComments(const FileChange &change, const QList<HunkProgress> &hunks,
                                      const ReviewLog::Comments &stored) const;
    /// Returns an entry for each file in which `change` returns true for some thread.
    QList<ReviewLog::Entry> changedComments(const std::function<bool(LineComment &)> &change);
    ReviewLog::Comments commentsEntry(const FileChange &shown, const QList<LineComment> &comments);
    QList<ReviewLog::Entry> entriesFor(const ChangeSet &changes, const QList<ProgressUpdate::Entry> &hunks);

    ReviewLog m_log;
};

} // namespace systole
