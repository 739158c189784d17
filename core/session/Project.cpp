#include "core/session/Project.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace systole {
namespace {

/// A rule that names no tool restricts nothing. Another agent's may name one of its own.
QStringList unknownTools(const QList<RuleText> &rules)
{
    static const QRegularExpression known(QStringLiteral(
        R"(\A\s*(Read|Edit|Write|Glob|Grep|Bash|Network|Unsandboxed|TaskStop|TodoWrite|AskUserQuestion|ExitPlanMode)"
        R"(|WebFetch|WebSearch|NotebookEdit|Agent|Task|Skill|mcp__[\w*-]+|\w*\*\w*)\s*(\(|\z))"));
    QStringList warnings;
    for (const RuleText &rule : rules) {
        if (rule.source != RuleText::Source::OtherAgent && !rule.text.contains(known))
            warnings.append(
                QCoreApplication::translate("Project", "%1: “%2” names no tool, and so has no effect.")
                    .arg(rule.place, rule.text));
    }
    return warnings;
}

/// What a project asks for outside its settings files.
QList<Grant> grantsOf(const SkillScan &skills, const McpConfig &mcp)
{
    return skills.grants() + mcp.grants();
}

} // namespace

QList<McpEntry> Project::mcpServers() const
{
    QList<McpEntry> servers = mcp.inEffect(settings, overrides);
    for (McpEntry &server : servers) {
        if (policy.hides(server.prefix()))
            server.hold = McpEntry::Hold::SwitchedOff;
    }
    return servers;
}

Result<Settings> settingsIn(const QString &root, const Locations &locations,
                            const SettingsOverrides &overrides)
{
    if (root.isEmpty())
        return loadSettings(locations, root, overrides);
    // Only the command line's servers can fail to be read, and they need no trust.
    SettingsOverrides withoutServers = overrides;
    withoutServers.mcpConfigs.clear();
    const McpConfig mcp = McpConfig::read(locations, root, withoutServers).value_or(McpConfig());
    return loadSettings(locations, root, overrides, grantsOf(SkillScan::of(locations, root, {}, {}), mcp));
}

Result<Project> openProject(const QString &folder, const Locations &locations,
                            const SettingsOverrides &overrides)
{
    const QFileInfo info(folder);
    if (!info.isDir())
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("Project", "%1 is not a folder.").arg(folder));
    const QString root = info.canonicalFilePath();
    const SkillScan skills = SkillScan::of(locations, root, {}, {});
    const auto mcp = McpConfig::read(locations, root, overrides);
    const auto settings = mcp ? loadSettings(locations, root, overrides, grantsOf(skills, *mcp)) : fail(mcp);
    if (!settings)
        return fail(settings);
    const auto policy = Policy::fromSettings(*settings, root, locations);
    if (!policy)
        return fail(policy);
    Project project{.root = root,
                    .settings = *settings,
                    .policy = *policy,
                    .overrides = overrides,
                    .skills = skills,
                    .agents = AgentKinds::read(locations, *policy),
                    .mcp = *mcp};
    project.settings.warnings += unknownTools(settings->permissions.deny + settings->permissions.ask);
    for (const HookSettings &written : settings->hooks) {
        const auto hook = Hook::parse(written, {root, locations.home});
        if (!hook)
            return fail(hook);
        project.hooks.append(*hook);
    }
    return project;
}

} // namespace systole
