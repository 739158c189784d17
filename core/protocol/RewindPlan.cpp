#include "core/protocol/RewindPlan.h"

namespace systole {

ChangeSet RewindPlan::changesFor(const QList<bool> &selected) const
{
    ChangeSet changes;
    for (qsizetype index = 0; index < items.size(); ++index) {
        if (selected.value(index))
            changes.append(items[index].change);
    }
    return inWritingOrder(changes + foldersAround(changes, folders));
}

} // namespace systole
