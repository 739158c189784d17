#pragma once

#include "core/protocol/BackgroundJob.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class LineList;

/// Lists the commands and subagents that run in the background, each with a Stop button. The list is hidden
/// while it is empty.
class JobList : public Surface
{
    Q_OBJECT

public:
    explicit JobList(QWidget *parent = nullptr);

    void present(const QList<BackgroundJob> &jobs);

signals:
    void stopRequested(const QString &id);
    void logRequested(const QString &id);

private:
    QWidget *makeLine(const BackgroundJob &job);

    LineList *m_lines;
};

} // namespace systole
