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

/// Merges, from weakest to strongest: the user's files, the project's, the overrides and the managed file.
/// `projectRoot` may be empty. `otherGrants` are what the project asks for outside its settings files.
Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides, const QList<Grant> &otherGrants = {});

} // namespace systole
