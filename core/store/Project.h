#pragma once

#include "core/extensions/AgentDefinitions.h"
#include "core/extensions/JobTemplate.h"
#include "core/extensions/SkillScan.h"
#include "core/hooks/Hook.h"
#include "core/mcp/McpConfig.h"
#include "core/settings/SettingsLoader.h"

namespace systole {

/// A project folder, together with the settings and extensions that apply in it.
struct Project {
    QString root; ///< The project folder, with symlinks resolved.
    Settings settings;
    Policy policy;
    SettingsOverrides overrides; ///< The overrides that were used, kept for reopening the project.
    QList<Hook> hooks;
    SkillScan skills;
    AgentDefinitions agents;
    McpConfig mcp;

    QList<JobTemplate> jobs;
    /// Returns one MCP server for each name. A server that a rule denies entirely is marked as switched off.
    QList<McpEntry> mcpServers() const;
};

/// Loads only the settings, so that they can be shown even if a rule is broken. `root` may be empty.
Result<Settings> settingsIn(const QString &root, const Locations &locations,
                            const SettingsOverrides &overrides);

/// Reads a project's configuration without running anything. Fails if a settings file or a rule is broken.
Result<Project> openProject(const QString &folder, const Locations &locations,
                            const SettingsOverrides &overrides);

} // namespace systole
