#include "ui/review/ReviewTree.h"

namespace systole {
namespace {

QString folderOf(const QString &path)
{
    return path.first(std::max<qsizetype>(0, path.lastIndexOf(u'/')));
}

} // namespace

ReviewTree::ReviewTree(ReviewModel &review)
    : m_review(review)
{
    QHash<QString, int> folderNodes{{QString(), 0}};
    for (int file = 0; file < review.changes().size(); ++file) {
        if (review.shownFileOf(file) != file)
            continue;
        const QString folder = folderOf(review.nameOf(file));
        if (!folderNodes.contains(folder))
            folderNodes.insert(folder, addNode(0, {file, std::nullopt}, folder));
        m_fileNodes.insert(file, addNode(folderNodes.value(folder), {file, std::nullopt}));
        for (int hunk = 0; hunk < review.changes()[file].hunks().size(); ++hunk)
            addNode(m_fileNodes.value(file), {file, hunk});
    }
    connect(&review, &ReviewModel::changed, this, &ReviewTree::announce);
}

QModelIndex ReviewTree::indexOf(const ReviewModel::Item &item) const
{
    return indexOfNode(m_fileNodes.value(item.file) + (item.hunk ? *item.hunk + 1 : 0));
}

QList<int> ReviewTree::filesAt(const QModelIndex &index) const
{
    if (!isFolder(index))
        return {itemAt(index).file};
    QList<int> files;
    for (const int child : nodeAt(index).children)
        files.append(m_nodes[child].item.file);
    return files;
}

QList<ReviewModel::Item> ReviewTree::itemsAt(const QModelIndex &index) const
{
    QList<ReviewModel::Item> items;
    const std::optional<int> hunk = itemAt(index).hunk;
    for (const int file : index.isValid() ? filesAt(index) : QList<int>()) {
        const QSet<int> hidden = m_hidden.value(file);
        if (hunk ? !hidden.contains(*hunk) : hidden.size() < m_review.changes()[file].hunks().size())
            items.append({file, hunk});
    }
    return items;
}

QList<HunkIndex> ReviewTree::shownHunks() const
{
    QList<HunkIndex> hunks;
    for (int file = 0; file < m_review.changes().size(); ++file) {
        const QSet<int> hidden = m_hidden.value(file);
        for (int hunk = 0; m_fileNodes.contains(file) && hunk < m_review.changes()[file].hunks().size();
             ++hunk) {
            if (!hidden.contains(hunk))
                hunks.append({file, hunk});
        }
    }
    return hunks;
}

QModelIndex ReviewTree::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? indexOfNode(nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex ReviewTree::parent(const QModelIndex &child) const
{
    return indexOfNode(nodeAt(child).parent);
}

QVariant ReviewTree::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const auto &[file, hunk] = nodeAt(index).item;
    if (role == Qt::DisplayRole)
        return isFolder(index) ? nodeAt(index).folder
            : hunk
            ? DiffFile{.change = m_review.changes()[file], .rename = m_review.renameOf(file)}.titleOf(*hunk)
            : m_review.nameOf(file).section(u'/', -1);
    if (role != Qt::CheckStateRole || m_review.choices() == Choices::None)
        return {};
    if (hunk)
        return m_review.choiceOf({file, *hunk}) == HunkChoice::Accept ? Qt::Checked : Qt::Unchecked;
    const ReviewModel::Totals totals = m_review.totals(filesAt(index));
    return totals.accepted == totals.hunks ? Qt::Checked
        : totals.accepted > 0              ? Qt::PartiallyChecked
                                           : Qt::Unchecked;
}

bool ReviewTree::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.data(Qt::CheckStateRole).isValid() || role != Qt::CheckStateRole)
        return false;
    m_review.choose(itemsAt(index), value.toInt() == Qt::Checked ? HunkChoice::Accept : HunkChoice::Reject);
    return true;
}

Qt::ItemFlags ReviewTree::flags(const QModelIndex &index) const
{
    return index.isValid() ? QAbstractItemModel::flags(index) | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
}

int ReviewTree::addNode(int parent, const ReviewModel::Item &item, const QString &folder)
{
    const int node = m_nodes.size();
    m_nodes.append({item, folder, parent, int(m_nodes.at(parent).children.size())});
    m_nodes[parent].children.append(node);
    return node;
}

QModelIndex ReviewTree::indexOfNode(int node) const
{
    return node == 0 ? QModelIndex() : createIndex(m_nodes[node].row, 0, quintptr(node));
}

void ReviewTree::announce(const QList<int> &files)
{
    for (const int file : files) {
        if (!m_fileNodes.contains(file))
            continue;
        const QModelIndex fileRow = indexOf({file, std::nullopt});
        emit dataChanged(index(0, 0, fileRow), index(rowCount(fileRow) - 1, 0, fileRow));
        for (QModelIndex row = fileRow; row.isValid(); row = row.parent())
            emit dataChanged(row, row);
    }
}

} // namespace systole
