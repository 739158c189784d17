#pragma once

#include "core/mcp/McpDefinition.h"
#include "core/settings/SettingsLoader.h"

namespace systole {

/// Holds the MCP servers from all configuration files.
struct McpConfig {
    QList<McpDefinition> definitions; ///< Ordered from the lowest precedence to the highest.
    QStringList warnings;
    QStringList switchedOff; ///< The servers that the user has switched off in Claude Code, for this project.
    /// The working folder for a server that must not run code from an untrusted project.
    QString emptyFolder;

    /// Reads all configuration files. Fails only if a configuration named on the command line is unusable.
    static Result<McpConfig> read(const Locations &locations, const QString &root,
                                  const SettingsOverrides &overrides);

    void addPlugins(const QList<Plugin> &plugins);
    /// Returns the grants that the project's servers ask for.
    QList<Grant> grants() const;

    /// Returns the entry that applies for each server name.
    QList<McpEntry> inEffect(const QString &root, const Settings &settings,
                             const SettingsOverrides &overrides) const;
};

} // namespace systole
