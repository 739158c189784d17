#include "ui/review/ReviewTree.h"

#include "ui/diff/Outline.h"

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
    QStringList folders;
    QHash<QString, QList<int>> filesByFolder;
    for (int file = 0; file < review.changes().size(); ++file)
        filesByFolder[folders.emplace_back(folderOf(review.nameOf(file)))].append(file);
    folders.removeDuplicates();

    for (const QString &folder : std::as_const(folders)) {
        const QList<int> files = filesByFolder.value(folder);
        const int parent = folder.isEmpty() ? 0 : addNode(0, {files.first(), std::nullopt}, folder);
        for (const int file : files) {
            m_fileNodes.insert(file, addNode(parent, {file, std::nullopt}));
            for (int hunk = 0; hunk < review.changes()[file].hunks().size(); ++hunk)
                addNode(m_fileNodes.value(file), {file, hunk});
        }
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

std::optional<ReviewModel::Item> ReviewTree::hunkAfter(const QModelIndex &index, int direction) const
{
    for (qsizetype node = qsizetype(index.internalId()) + direction; node > 0 && node < m_nodes.size();
         node += direction) {
        if (m_nodes[node].item.hunk)
            return m_nodes[node].item;
    }
    return std::nullopt;
}

std::optional<int> ReviewTree::fileAfter(int file) const
{
    const auto next = hunkAfter(indexOf({file, int(m_review.changes()[file].hunks().size()) - 1}), 1);
    return next ? std::optional(next->file) : std::nullopt;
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
            : hunk             ? hunkTitle(m_review.changes()[file], *hunk)
                               : m_review.nameOf(file).section(u'/', -1);
    if (role != Qt::CheckStateRole)
        return {};
    QList<bool> hunks;
    for (const int each : filesAt(index))
        hunks += hunk ? m_review.selection()[each].mid(*hunk, 1) : m_review.selection()[each];
    return !hunks.contains(false) ? Qt::Checked : hunks.contains(true) ? Qt::PartiallyChecked : Qt::Unchecked;
}

bool ReviewTree::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    for (const int file : filesAt(index))
        m_review.setAccepted({file, itemAt(index).hunk}, value.toInt() == Qt::Checked);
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

void ReviewTree::announce(int file)
{
    const QModelIndex fileRow = indexOf({file, std::nullopt});
    emit dataChanged(index(0, 0, fileRow), index(rowCount(fileRow) - 1, 0, fileRow));
    for (QModelIndex row = fileRow; row.isValid(); row = row.parent())
        emit dataChanged(row, row);
}

} // namespace systole
