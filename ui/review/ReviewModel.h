#pragma once

#include "core/tools/Approval.h"
#include "ui/review/HunkState.h"

#include <QAbstractListModel>
#include <QSet>

namespace systole {

/// What the user makes of a ChangeSet, as a list with a row for each file and, under it, each hunk.
class ReviewModel : public QAbstractListModel
{
    Q_OBJECT

public:
    struct Item {
        int file = 0;
        std::optional<int> hunk; ///< Nothing for the file's own row.
        bool operator==(const Item &) const = default;
    };

    struct Totals {
        int hunks = 0;
        int files = 0;
        LineCounts lines;
    };

    /// Every hunk starts out accepted, unless it collides.
    ReviewModel(const ReviewRequest &review, const QString &root, QObject *parent = nullptr);

    const ChangeSet &proposals() const { return m_proposals; }
    /// The proposals, with the user's rewrites.
    const ChangeSet &changes() const { return m_changes; }
    QList<HunkState> statesOf(int file) const;
    const HunkSelection &selection() const { return m_accepted; }
    QString nameOf(int file) const;
    Totals accepted() const;
    bool holdsHunksBack() const { return !m_heldBack.isEmpty(); }

    Item itemAt(const QModelIndex &index) const { return m_items.value(index.row()); }
    QModelIndex indexOf(const Item &item) const { return index(m_items.indexOf(item)); }
    void setAccepted(const Item &item, bool accepted);

    /// Gives a hunk other new lines.
    void rewrite(int file, int hunk, const QByteArrayList &lines);

    /// Takes the same hunks on files that have been saved since. One that collides is rejected for as long as
    /// it does. Returns the files that changed.
    QList<int> revise(const ReviewRequest &review);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

signals:
    void fileReplaced(int file);

private:
    void holdBack(int file, int hunk);
    void assemble(int file);
    void announce(int file);

    ChangeSet m_proposals;
    ChangeSet m_changes;
    HunkSelection m_collisions;
    QSet<std::pair<int, int>> m_heldBack; ///< Rejected by a collision, not by the user.
    QHash<std::pair<int, int>, QByteArrayList> m_rewrites;
    QString m_root;
    HunkSelection m_accepted;
    QList<Item> m_items;
};

} // namespace systole
