#pragma once

#include "core/workspace/ChangeSet.h"

namespace systole {

/// What a change does that its lines do not show, such as "deleted" or "mode 644 → 755". Often empty.
QString describeChange(const FileChange &change);

} // namespace systole
