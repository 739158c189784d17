#pragma once

#include "core/base/Result.h"

#include <QProcessEnvironment>

namespace systole {

/// The caches that one sandboxed command uses. Tools never write to the user's own caches, where they could
/// leave code that another project would run. For the same reason, the commands that nobody has approved have
/// a cache apart, and can only read what approved commands have downloaded.
struct ToolCaches {
    QString own; ///< The folder that the command can write to.
    QString trusted; ///< The approved commands' folder. It equals `own` for such a command.
    QString home;
    QString usersCache; ///< The user's own cache folder, usually ~/.cache.

    /// Returns the entries of the user's cache that are really installations, such as Playwright's browsers.
    QStringList installations() const;

    /// Creates `own`, with links to those installations and to Cargo's settings.
    Result<void> create() const;

    /// Links the Gradle distributions that have been downloaded into `own`. The wrapper has to write a lock
    /// file beside one, so it cannot use a read-only folder.
    void linkGradleDistributions() const;

    /// Returns the variables that point tools to the caches. Without `hasNetwork`, they also stop package
    /// managers from retrying downloads.
    QProcessEnvironment environment(bool hasNetwork) const;
};

} // namespace systole
