#pragma once

#include "core/shell/PathUse.h"

#include <QStringList>

#include <optional>

namespace systole {

/// Describes what a read-only command reads.
struct ReadEffects {
    /// Says whether git prints only names, the content of tracked files, or content from the history.
    enum class Shows { Names, Tracked, History };

    QList<PathUse> paths;
    Shows shows = Shows::Names;
    bool opensFolders = false; ///< True if the program follows the symlinks in a folder that it is given.
};

/// Returns what a command reads, or std::nullopt unless resources/read-only-commands.json lists its program
/// and all of its options. Listing the options that write would be unsafe, because programs accept
/// abbreviations and gain new options.
/// `arguments` starts with the program's name.
std::optional<ReadEffects> readEffectsOf(const QStringList &arguments);

} // namespace systole
