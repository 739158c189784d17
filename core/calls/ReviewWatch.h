#pragma once

#include "core/protocol/Approval.h"
#include "core/workspace/Workspace.h"

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>

namespace systole {

/// Keeps a review true to the disk: when one of its files is saved elsewhere, the hunks are moved onto that.
class ReviewWatch : public QObject
{
    Q_OBJECT

public:
    ReviewWatch(const ReviewRequest &review, const WorkspaceView &workspace, QThreadPool &pool,
                QObject *parent);

signals:
    void revised(const systole::ReviewRequest &review);

private:
    void lookSoon();
    void look();
    void watchFiles();

    ReviewRequest m_first;
    ReviewRequest m_shown;
    const WorkspaceView &m_workspace;
    QThreadPool &m_pool;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    bool m_isLooking = false;
};

} // namespace systole
