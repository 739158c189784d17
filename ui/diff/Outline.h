#pragma once

#include "core/changes/ChangeSet.h"

namespace systole {

// These go by indentation and by the shapes that most languages share. They only label, so a miss does no
// harm.

/// The definition that the line stands in, such as "class RetryPolicy". Often empty.
QString scopeOf(const QByteArrayList &lines, int index);

/// What to know a hunk by: "imports", the function that it is in, the name that it sets, or its first line.
QString hunkTitle(const FileChange &change, int hunk);

} // namespace systole
