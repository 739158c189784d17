#pragma once

#include "core/base/Result.h"

#include <QProcessEnvironment>

namespace systole {

// Sandboxed tools write to a separate cache for each project. In the user's cache, they could leave code that
// another project would run.

/// Creates `folder`, with links to the entries of the user's cache that are really installations, such as
/// Playwright's browsers.
Result<void> makeToolCache(const QString &folder, const QString &usersCache);

/// Returns the environment variables that point tools to `cache` and to the private /tmp. Without
/// `hasNetwork`, they also stop package managers from retrying downloads.
QProcessEnvironment toolEnvironment(const QString &cache, bool hasNetwork);

} // namespace systole
