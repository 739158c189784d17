#pragma once

#include "core/protocol/Approval.h"
#include "ui/diff/DiffFile.h"

#include <QObject>
#include <QSet>

namespace systole {

/// Holds the user's work on the hunks of a review: choices, rewrites and seen marks.
///
/// A renamed file is two files of the review, a deletion and a creation. Only the creation is shown and
/// counted, and the deletion follows its choice.
class ReviewModel : public QObject
{
    Q_OBJECT

public:
    struct Item {
        int file = 0;
        std::optional<int> hunk; ///< Empty if the item is the whole file.
        bool operator==(const Item &) const = default;
    };

    struct Threads {
        int comments = 0;
        int findings = 0; ///< The reviewer's findings to which the user has not replied.
    };

    struct Totals {
        int files = 0;
        int hunks = 0;
        int seen = 0;
        int fresh = 0; ///< The hunks that are new since the user last looked.
        int accepted = 0;
        int acceptedUnseen = 0;
        int later = 0;
    };

    /// A hunk without an earlier choice is accepted, unless it collides or is an overlay's change to a
    /// protected file.
    ReviewModel(const ReviewRequest &review, const QString &root, QObject *parent = nullptr);

    const ChangeSet &proposals() const { return m_proposals; }
    /// Returns the proposed changes with the user's rewrites applied.
    const ChangeSet &changes() const { return m_changes; }
    /// Returns the file's path for display. Here and elsewhere, `file` is an index into changes().
    QString nameOf(int file) const { return m_names[file]; }
    Choices choices() const { return m_choices; }
    bool offersLater() const { return m_choices == Choices::AlsoLater; }

    /// Returns the file under which `file` is shown. That is another one only for the deletion of a rename.
    int shownFileOf(int file) const { return m_renamedTo.value(file, file); }
    /// Returns the file whose lines are on `side` of `shownFile`.
    int fileShownAs(int shownFile, Side side) const;
    /// Works like changes(), but compares a renamed file with its former self.
    FileChange shownChange(int file) const
    {
        return m_renames.contains(file) ? m_renames[file].change : m_changes[file];
    }
    std::optional<DiffFile::Rename> renameOf(int file) const;

    Threads threadsOn(int file) const { return m_threads.value(file); }
    void setThreads(int file, const Threads &threads);

    const HunkProgress &progressOf(const HunkIndex &hunk) const { return m_progress[hunk.file][hunk.hunk]; }
    HunkChoice choiceOf(const HunkIndex &hunk) const;
    /// Returns true if the hunk is rejected until the user accepts it.
    bool needsConsent(const HunkIndex &hunk) const
    {
        return m_guardedFiles.contains(hunk.file) || collides(hunk);
    }
    QList<HunkState> statesOf(int file) const;
    /// Returns the hunks that have `choice`.
    HunkSelection selection(HunkChoice choice) const;
    QList<HunkRewrite> rewrites() const;
    Totals totals(const QList<int> &files) const;
    Totals totals() const;
    /// Returns true if a hunk is rejected only because it collides with an edit saved during the review.
    bool hasCollisionRejections() const;

    /// A choice for a single hunk also marks it as seen.
    void choose(const QList<Item> &items, HunkChoice choice);
    void markSeen(const QList<HunkIndex> &hunks);
    /// Replaces the hunk's new lines with `lines`.
    void rewrite(int file, int hunk, const QByteArrayList &lines);

    /// Switches to `review`, which has the same hunks rebased on files that have been saved since. A hunk is
    /// rejected for as long as it collides. Returns the indexes of the files that changed.
    QList<int> revise(const ReviewRequest &review);

signals:
    /// Emitted when the file's entry in changes() is rebuilt, by rewrite() or revise().
    void fileReplaced(int file);
    /// Emitted when the hunks of these files or their states change, including after each fileReplaced().
    void changed(const QList<int> &files);
    /// Emitted with each step of the user's work that has to be stored.
    void progressed(const systole::ProgressUpdate &update);

private:
    bool collides(const HunkIndex &hunk) const { return m_collisions.value(hunk.file).value(hunk.hunk); }
    void adoptRenames(const QList<Rename> &renames);
    void assemble(int file);
    void report(const QList<HunkIndex> &hunks);

    ChangeSet m_proposals;
    ChangeSet m_changes;
    QStringList m_names;
    HunkSelection m_collisions;
    QList<QStringList> m_authors;
    QSet<int> m_guardedFiles; ///< The files whose hunks are rejected until the user accepts them.
    QList<QList<HunkProgress>> m_progress;
    QHash<int, Rename> m_renames; ///< By the index of the creation.
    QHash<int, int> m_renamedTo;
    QHash<int, Threads> m_threads;
    Choices m_choices;
};

} // namespace systole
