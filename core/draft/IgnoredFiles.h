#pragma once

#include "core/draft/DraftIndex.h"

namespace systole {

/// The ignored files that commands have made or changed in a draft. To list them can take long.
struct IgnoredFiles {
    int count = 0;
    QStringList paths; ///< Of the outermost. First come files that the project has too, such as .env.
    /// Those that files of the project were moved or packed into. To apply only their deletion would lose
    /// them.
    QStringList moved;

    static IgnoredFiles in(const DraftIndex &index, const FileTree &upper);

    /// Whether there is any that is not a cache. This is quick.
    static bool holdWork(const DraftIndex &index, const FileTree &upper);
    /// Returns every such file's path.
    static QStringList pathsOfAll(const DraftIndex &index, const FileTree &upper);
};

} // namespace systole
