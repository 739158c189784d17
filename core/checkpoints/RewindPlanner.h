#pragma once

#include "core/checkpoints/ChangeLog.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Works out what it takes to undo all that `log` records since `mark`. Reads files. A change that may be
/// somebody else's stays, unless `withJobs` is set.
RewindPlan planRewind(const QList<LogEntry> &log, const QString &mark, bool withJobs, const BlobStore &blobs,
                      const WorkspaceView &workspace);

} // namespace systole
