#pragma once

#include "core/protocol/Job.h"
#include "ui/widgets/SpanDelegate.h"

#include <QTreeWidget>

namespace systole {

/// Lists a project's jobs at the foot of the sidebar. It is hidden while there are none.
class JobTree : public QTreeWidget
{
    Q_OBJECT

public:
    explicit JobTree(QWidget *parent = nullptr);

    void present(const QList<JobStatus> &jobs);

signals:
    void picked(const QString &name);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    SpanDelegate::Content describe(const QModelIndex &index) const;
    void fitHeight();

    QTreeWidgetItem *m_heading;
    QList<JobStatus> m_jobs;
};

} // namespace systole
