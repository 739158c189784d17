#pragma once

#include "ui/review/ReviewModel.h"

#include <QAbstractItemModel>

namespace systole {

/// An item model that presents a review as a tree of folders, files and hunks, each with a check box.
class ReviewTree : public QAbstractItemModel
{
    Q_OBJECT

public:
    explicit ReviewTree(ReviewModel &review);

    const ReviewModel &review() const { return m_review; }

    /// Returns the file or hunk at `index`. For a folder, returns the folder's first file.
    ReviewModel::Item itemAt(const QModelIndex &index) const { return nodeAt(index).item; }
    QModelIndex indexOf(const ReviewModel::Item &item) const;
    bool isFolder(const QModelIndex &index) const { return !nodeAt(index).folder.isEmpty(); }
    /// Returns all the files of a folder row, or the one file of a file or hunk row.
    QList<int> filesAt(const QModelIndex &index) const;

    /// Returns what a choice for the row applies to: its hunk or its files, unless they are hidden.
    QList<ReviewModel::Item> itemsAt(const QModelIndex &index) const;

    /// `hidden` has an entry for each file.
    void setHiddenHunks(const QList<QSet<int>> &hidden) { m_hidden = hidden; }
    /// Returns the hunks that are not hidden, in order.
    QList<HunkIndex> shownHunks() const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override { return nodeAt(parent).children.size(); }
    int columnCount(const QModelIndex & = {}) const override { return 1; }
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    struct Node {
        ReviewModel::Item item;
        QString folder;
        int parent = 0;
        int row = 0;
        QList<int> children;
    };

    int addNode(int parent, const ReviewModel::Item &item, const QString &folder = {});
    const Node &nodeAt(const QModelIndex &index) const { return m_nodes[qsizetype(index.internalId())]; }
    QModelIndex indexOfNode(int node) const;
    void announce(const QList<int> &files);

    ReviewModel &m_review;
    QList<Node> m_nodes{Node()}; ///< The root, followed by the other nodes in top-to-bottom order.
    QHash<int, int> m_fileNodes;
    QList<QSet<int>> m_hidden;
};

} // namespace systole
