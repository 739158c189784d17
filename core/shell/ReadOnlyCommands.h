#pragma once

#include "core/shell/PathUse.h"

#include <QStringList>

#include <optional>

namespace systole {

struct Reading {
    /// Whose content git prints.
    enum class Shows { Names, Tracked, History };

    QList<PathUse> paths;
    Shows shows = Shows::Names;
    bool opensFolders = false; ///< Given one, it follows the links in it.
};

/// What a command looks at, if resources/read-only-commands.json has its program and every one of its
/// options. A list of the options that write would not do, since programs take abbreviations, and grow new
/// ones.
std::optional<Reading> readingOf(const QStringList &arguments);

} // namespace systole
