#pragma once

#include "ui/review/ReviewTree.h"
#include "ui/widgets/CheckDelegate.h"

namespace systole {

/// Paints the rows of a ReviewTree, each with a check box.
class HunkDelegate : public CheckDelegate
{
    Q_OBJECT

public:
    HunkDelegate(const ReviewTree &tree, QObject *parent);

private:
    static Content describe(const ReviewTree &tree, const QModelIndex &index);
};

} // namespace systole
