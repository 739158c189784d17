#pragma once

#include "core/mcp/McpEntry.h"
#include "core/settings/SettingsLoader.h"

namespace systole {

/// The servers in every file that names some.
struct McpConfig {
    QList<McpEntry> entries; ///< From the weakest to the strongest.
    QStringList warnings;
    QString emptyFolder; ///< Where a server starts that must not run what a stranger has put in the project.

    /// Fails only for what the command line names.
    static Result<McpConfig> read(const Locations &locations, const QString &root,
                                  const SettingsOverrides &overrides);

    /// Of the project's.
    QList<Grant> grants() const;

    /// One for each name.
    QList<McpEntry> inEffect(const Settings &settings, const SettingsOverrides &overrides) const;
};

} // namespace systole
