#include "ui/review/ReviewModel.h"

#include "core/workspace/Workspace.h"
#include "ui/review/DiffRows.h"

namespace systole {

ReviewModel::ReviewModel(const ChangeSet &changes, const QString &root, QObject *parent)
    : QAbstractListModel(parent)
    , m_changes(changes)
    , m_root(root)
    , m_accepted(selectEveryHunk(changes, true))
{
    for (int file = 0; file < changes.size(); ++file) {
        m_items.append({file, std::nullopt});
        for (int hunk = 0; hunk < changes[file].hunks().size(); ++hunk)
            m_items.append({file, hunk});
    }
}

QString ReviewModel::nameOf(int file) const
{
    return displayPath(m_changes[file].path(), m_root);
}

ReviewModel::Totals ReviewModel::accepted() const
{
    Totals totals;
    for (const Item &item : m_items) {
        if (!item.hunk) {
            totals.files += m_accepted[item.file].contains(true) ? 1 : 0;
        } else if (m_accepted[item.file][*item.hunk]) {
            ++totals.hunks;
            totals.lines += m_changes[item.file].hunks()[*item.hunk];
        }
    }
    return totals;
}

void ReviewModel::setAccepted(const Item &item, bool accepted)
{
    QList<bool> &hunks = m_accepted[item.file];
    if (item.hunk)
        hunks[*item.hunk] = accepted;
    else
        hunks.fill(accepted);
    const QModelIndex fileRow = indexOf({item.file, std::nullopt});
    emit dataChanged(fileRow, index(fileRow.row() + hunks.size()), {Qt::CheckStateRole});
}

int ReviewModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_items.size();
}

QVariant ReviewModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Item item = itemAt(index);
    if (role == Qt::DisplayRole)
        return item.hunk ? hunkTitle(m_changes[item.file], *item.hunk) : nameOf(item.file);
    if (role != Qt::CheckStateRole)
        return {};
    const QList<bool> hunks = item.hunk ? m_accepted[item.file].mid(*item.hunk, 1) : m_accepted[item.file];
    return !hunks.contains(false) ? Qt::Checked : hunks.contains(true) ? Qt::PartiallyChecked : Qt::Unchecked;
}

bool ReviewModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    setAccepted(itemAt(index), value.toInt() == Qt::Checked);
    return true;
}

Qt::ItemFlags ReviewModel::flags(const QModelIndex &index) const
{
    return QAbstractListModel::flags(index) | Qt::ItemIsUserCheckable;
}

} // namespace systole
