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
};

/// Merges, from weakest to strongest: the user's file, the project's, the project's local one, the overrides
/// and the managed file. `projectRoot` may be empty.
Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides);

/// Sets one top-level key in the user's settings file, and keeps the others.
Result<void> saveUserSetting(const Locations &locations, const QString &key, const QJsonValue &value);

} // namespace systole
