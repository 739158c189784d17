#pragma once

#include "core/workspace/ChangeSet.h"
#include "ui/theme/Runs.h"

namespace systole {

/// What a change does that its lines do not show, such as "deleted" or "mode 644 → 755". Often empty.
QString describeChange(const FileChange &change);

/// Whether it is better told by describeChange() than by its lines: a file comes or goes, or no line changes.
bool isOneStep(const FileChange &change);

/// "+8 -4", or nothing if no line changes.
Runs lineCountRuns(const FileChange &change);

/// A path with its folder dimmed.
Runs pathRuns(const QString &path);

/// A file's name, and its folder after it.
Runs fileRuns(const QString &path);

} // namespace systole
