#pragma once

#include "core/protocol/Approval.h"
#include "core/workspace/Workspace.h"

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>

namespace systole {

/// Watches the files of an open review. When a file is saved outside Systole, the review's hunks are rebased
/// onto the new contents.
class ReviewWatch : public QObject
{
    Q_OBJECT

public:
    ReviewWatch(const ReviewRequest &review, const WorkspaceView &workspace, QThreadPool &pool,
                QObject *parent);

signals:
    void revised(const systole::ReviewRequest &review);

private:
    void scheduleRefresh();
    void refresh();
    void watchFiles();

    ReviewRequest m_first;
    ReviewRequest m_shown;
    const WorkspaceView &m_workspace;
    QThreadPool &m_pool;
    QFileSystemWatcher m_watcher;
    QTimer m_debounce;
    bool m_isRefreshing = false;
};

} // namespace systole
