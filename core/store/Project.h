#pragma once

#include "core/extensions/AgentDefinitions.h"
#include "core/extensions/SkillScan.h"
#include "core/hooks/Hook.h"
#include "core/mcp/McpConfig.h"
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
    AgentDefinitions agents;
    McpConfig mcp;

    /// One for each name. One that a rule denies outright is switched off.
    QList<McpEntry> mcpServers() const;
};

/// Only the settings, which can be shown even if a rule in them is broken. `root` may be empty.
Result<Settings> settingsIn(const QString &root, const Locations &locations,
                            const SettingsOverrides &overrides);

/// Reads files, and runs nothing. Fails if a settings file or a rule is broken.
Result<Project> openProject(const QString &folder, const Locations &locations,
                            const SettingsOverrides &overrides);

} // namespace systole
