#pragma once

#include "core/workspace/ChangeSet.h"

#include <QAbstractListModel>

namespace systole {

/// Which hunks of a ChangeSet are accepted, as a list with a row for each file and, under it, each hunk.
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

    /// Every hunk starts out accepted.
    ReviewModel(const ChangeSet &changes, const QString &root, QObject *parent = nullptr);

    const ChangeSet &changes() const { return m_changes; }
    const HunkSelection &selection() const { return m_accepted; }
    QString nameOf(int file) const;
    Totals accepted() const;

    Item itemAt(const QModelIndex &index) const { return m_items.value(index.row()); }
    QModelIndex indexOf(const Item &item) const { return index(m_items.indexOf(item)); }
    void setAccepted(const Item &item, bool accepted);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    ChangeSet m_changes;
    QString m_root;
    HunkSelection m_accepted;
    QList<Item> m_items;
};

} // namespace systole
