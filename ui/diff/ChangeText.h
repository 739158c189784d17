#pragma once

#include "core/changes/ChangeSet.h"
#include "ui/widgets/TextSpan.h"

namespace systole {

/// What a change does that its lines do not show, such as "deleted" or "mode 644 → 755". Often empty.
QString describeChange(const FileChange &change);

/// Whether it is better told by describeChange() than by its lines: a file comes or goes, or no line changes.
bool isOneStep(const FileChange &change);

/// "+8 -4", or nothing if no line changes.
TextSpans lineCountSpans(const FileChange &change);

/// A path with its folder dimmed.
TextSpans pathSpans(const QString &path);

/// A file's name, and its folder after it.
TextSpans fileSpans(const QString &path);

} // namespace systole
