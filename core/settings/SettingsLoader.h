#pragma once

#include "core/settings/Locations.h"
#include "core/settings/SettingsLayer.h"

namespace systole {

/// What one run adds to the settings files. The objects have the shape of settings.json.
struct SettingsOverrides {
    QString file;
    QJsonObject environment;
    QJsonObject flags;
    bool trustProject = false;
    QStringList mcpConfigs; ///< Absolute paths, or JSON.
    bool onlyNamedMcpConfigs = false;
    QString presumedProvider = defaultProvider; ///< It holds if no layer chooses one.
};

/// What is known of a project from outside its settings files.
struct ProjectFacts {
    QList<Grant> grants; ///< What its skills and MCP servers ask for.
    QString repositoryRoot; ///< The top of the main working tree, if the project is in a repository.
};

/// Merges, from weakest to strongest: the user's files, the project's, the overrides and the managed file.
/// `projectRoot` may be empty.
Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides, const ProjectFacts &project = {});

} // namespace systole
