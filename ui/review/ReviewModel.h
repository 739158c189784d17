#pragma once

#include "core/protocol/Approval.h"
#include "ui/diff/HunkState.h"

#include <QObject>
#include <QSet>

namespace systole {

/// Holds the user's decisions on a ChangeSet: which hunks are accepted and which are rewritten.
class ReviewModel : public QObject
{
    Q_OBJECT

public:
    struct Item {
        int file = 0;
        std::optional<int> hunk; ///< Empty if the item is the whole file.
        bool operator==(const Item &) const = default;
    };

    struct Totals {
        int hunks = 0;
        int files = 0;
        LineCounts lines;
    };

    /// Every hunk is accepted at first, unless it collides or is a draft's change to a protected file.
    ReviewModel(const ReviewRequest &review, const QString &root, QObject *parent = nullptr);

    const ChangeSet &proposals() const { return m_proposals; }
    /// Returns the proposed changes with the user's rewrites applied.
    const ChangeSet &changes() const { return m_changes; }
    QList<HunkState> statesOf(int file) const;
    const HunkSelection &selection() const { return m_accepted; }
    QList<HunkRewrite> rewrites() const;
    /// Returns the file's path for display. Here and elsewhere, `file` is an index into changes().
    QString nameOf(int file) const;
    Totals accepted() const;
    /// Returns true if a hunk is rejected only because it collides with an edit saved during the review.
    bool hasCollisionRejections() const { return !m_heldBack.isEmpty(); }

    bool hasUserChoices() const { return m_isTouched || !m_rewrites.isEmpty(); }

    void setAccepted(const Item &item, bool accepted);

    /// Replaces the hunk's new lines with `lines`.
    void rewrite(int file, int hunk, const QByteArrayList &lines);

    /// Switches to `review`, which has the same hunks rebased on files that have been saved since. A hunk is
    /// rejected for as long as it collides. Returns the indexes of the files that changed.
    QList<int> revise(const ReviewRequest &review);

signals:
    /// Emitted when the file's entry in changes() is rebuilt, by rewrite() or revise().
    void fileReplaced(int file);
    /// Emitted when the file's hunks or their states change, including after each fileReplaced().
    void changed(int file);

private:
    void holdBack(int file, int hunk);
    void assemble(int file);

    ChangeSet m_proposals;
    ChangeSet m_changes;
    HunkSelection m_collisions;
    /// The (file, hunk) pairs that were rejected by a collision, not by the user.
    QSet<std::pair<int, int>> m_heldBack;
    QHash<std::pair<int, int>, QByteArrayList> m_rewrites;
    QString m_root;
    HunkSelection m_accepted;
    bool m_isTouched = false;
};

} // namespace systole
