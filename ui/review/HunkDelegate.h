#pragma once

#include "ui/review/ReviewTree.h"
#include "ui/widgets/CheckDelegate.h"

namespace systole {

/// A ReviewTree's rows, each with a check box.
class HunkDelegate : public CheckDelegate
{
    Q_OBJECT

public:
    HunkDelegate(const ReviewTree &tree, QObject *parent);

private:
    static Content describe(const ReviewTree &tree, const QModelIndex &index);
};

} // namespace systole
