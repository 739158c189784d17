#pragma once

#include "core/settings/Locations.h"
#include "core/settings/SettingsLayer.h"

namespace systole {

/// The settings that one run adds on top of the files. The JSON objects have the shape of settings.json.
struct SettingsOverrides {
    QString file; ///< The path given with --settings, if any.
    QJsonObject environment;
    QJsonObject flags;
    bool trustProject = false; ///< True if this run trusts the project without asking, as with --trust.
    QStringList mcpConfigs; ///< Each entry is an absolute path or a JSON text.
    /// True if MCP servers come only from `mcpConfigs` and the administrator's file.
    bool onlyNamedMcpConfigs = false;
    QString presumedProvider = defaultProvider; ///< The provider to use if no layer chooses one.
};

/// Information about a project that does not come from its settings files.
struct ProjectFacts {
    QList<Grant> grants; ///< The grants that the project's skills and MCP servers request.
    QString repositoryRoot; ///< The top of the main working tree, if the project is in a repository.
};

/// Merges, from weakest to strongest: the user's files, the project's, the overrides and the managed file.
/// `projectRoot` may be empty.
Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides, const ProjectFacts &project = {});

} // namespace systole
