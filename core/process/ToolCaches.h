#pragma once

#include "core/base/Result.h"

#include <QProcessEnvironment>

namespace systole {

// Sandboxed tools write to a cache of the project's own. In the user's, they could leave code that another
// project would run.

/// Makes `folder`, with links to what is installed in the user's cache rather than cached there.
Result<void> makeToolCache(const QString &folder, const QString &usersCache);

/// The variables that send tools to `cache` and to the private /tmp.
QProcessEnvironment toolEnvironment(const QString &cache, bool hasNetwork);

} // namespace systole
