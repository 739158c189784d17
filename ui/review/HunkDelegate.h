#pragma once

#include "ui/review/ReviewModel.h"
#include "ui/theme/RunDelegate.h"

namespace systole {

/// A ReviewModel's rows, each with a check box.
class HunkDelegate : public RunDelegate
{
    Q_OBJECT

public:
    HunkDelegate(const ReviewModel &model, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;

private:
    static Content describe(const ReviewModel &model, const QModelIndex &index);
    QRect checkBox(const QRect &rowRect, const QModelIndex &index) const;

    const ReviewModel &m_model;
};

/// A path with its folder dimmed.
Runs pathRuns(const QString &path);

/// A file's name, and its folder after it.
Runs fileRuns(const QString &path);

} // namespace systole
