#pragma once

#include "core/draft/DraftIndex.h"

namespace systole {

/// Lists the ignored files that commands have created or changed in a draft. Listing them can be slow.
struct IgnoredFiles {
    int count = 0;
    /// The outermost ignored paths. Files that the project also has, such as .env, come first.
    QStringList paths;
    /// The ignored files that project files were moved or archived into. Applying only the deletion of those
    /// project files would lose their content.
    QStringList moved;

    static IgnoredFiles list(const DraftIndex &index, const FileTree &upper, const FileTree &lower);

    /// Returns true if the draft has any ignored file that is not a cache. This check is fast.
    static bool holdWork(const DraftIndex &index, const FileTree &upper);
    /// Returns the paths of all ignored files that are not caches.
    static QStringList pathsOfAll(const DraftIndex &index, const FileTree &upper);
};

} // namespace systole
