#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

// These functions guess from indentation and from syntax that most languages share. Their results are only
// labels, so a wrong guess does no harm.

/// Returns the definition that encloses the line at `index`, such as "class RetryPolicy". Often empty.
QString scopeOf(const QByteArrayList &lines, int index);

/// Returns a title for the hunk: "imports", the enclosing function, the assigned name or the first line.
QString hunkTitle(const FileChange &change, int hunk);

} // namespace systole
