#pragma once

#include "core/checkpoints/ChangeLog.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Plans how to undo all changes that `log` records since `mark`. Reads files. Background changes may have
/// been made by someone else, so they are kept unless `withJobs` is set.
RewindPlan planRewind(const QList<LogEntry> &log, const QString &mark, bool withJobs, const BlobStore &blobs,
                      const WorkspaceView &workspace);

} // namespace systole
