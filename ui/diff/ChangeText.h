#pragma once

#include "core/changes/ChangeSet.h"
#include "ui/widgets/TextSpan.h"

namespace systole {

/// Describes the effects of a change that its lines do not show, such as "file deleted" or "mode 644 → 755".
/// Often empty.
QString describeChange(const FileChange &change);

/// Returns true if describeChange() explains the change better than its lines do: the file is created,
/// deleted or changes its kind, or no line changes.
bool isWholeFileChange(const FileChange &change);

/// Returns line counts such as "+8 -4". Empty if no line changes.
TextSpans lineCountSpans(const FileChange &change);

/// Returns the path with its folder dimmed.
TextSpans pathSpans(const QString &path);

/// Returns the file's name followed by its folder.
TextSpans fileSpans(const QString &path);

} // namespace systole
