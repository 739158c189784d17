#pragma once

#include "core/protocol/Approval.h"
#include "ui/diff/HunkState.h"

#include <QObject>
#include <QSet>

namespace systole {

/// What the user makes of a ChangeSet.
class ReviewModel : public QObject
{
    Q_OBJECT

public:
    struct Item {
        int file = 0;
        std::optional<int> hunk; ///< Nothing for the whole file.
        bool operator==(const Item &) const = default;
    };

    struct Totals {
        int hunks = 0;
        int files = 0;
        LineCounts lines;
    };

    /// Every hunk starts out accepted, unless it collides, or is a draft's change to a protected file.
    ReviewModel(const ReviewRequest &review, const QString &root, QObject *parent = nullptr);

    const ChangeSet &proposals() const { return m_proposals; }
    /// The proposals, with the user's rewrites.
    const ChangeSet &changes() const { return m_changes; }
    QList<HunkState> statesOf(int file) const;
    const HunkSelection &selection() const { return m_accepted; }
    QList<HunkRewrite> rewrites() const;
    QString nameOf(int file) const;
    Totals accepted() const;
    bool holdsHunksBack() const { return !m_heldBack.isEmpty(); }

    bool holdsChoices() const { return m_isTouched || !m_rewrites.isEmpty(); }

    void setAccepted(const Item &item, bool accepted);

    /// Gives a hunk other new lines.
    void rewrite(int file, int hunk, const QByteArrayList &lines);

    /// Takes the same hunks on files that have been saved since. One that collides is rejected for as long as
    /// it does. Returns the files that changed.
    QList<int> revise(const ReviewRequest &review);

signals:
    void fileReplaced(int file);
    /// Also after fileReplaced().
    void changed(int file);

private:
    void holdBack(int file, int hunk);
    void assemble(int file);

    ChangeSet m_proposals;
    ChangeSet m_changes;
    HunkSelection m_collisions;
    QSet<std::pair<int, int>> m_heldBack; ///< Rejected by a collision, not by the user.
    QHash<std::pair<int, int>, QByteArrayList> m_rewrites;
    QString m_root;
    HunkSelection m_accepted;
    bool m_isTouched = false;
};

} // namespace systole
