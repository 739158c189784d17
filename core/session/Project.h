#pragma once

#include "core/extensions/SkillScan.h"
#include "core/hooks/Hook.h"
#include "core/settings/SettingsLoader.h"

namespace systole {

/// A folder, with the settings that hold in it.
struct Project {
    QString root; ///< With symlinks resolved.
    Settings settings;
    Policy policy;
    SettingsOverrides overrides; ///< For opening it again.
    QList<Hook> hooks;
    SkillScan skills;
};

/// Reads files, and runs nothing. Fails if a settings file or a rule is broken.
Result<Project> openProject(const QString &folder, const Locations &locations,
                            const SettingsOverrides &overrides);

} // namespace systole
