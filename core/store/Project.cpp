#include "core/store/Project.h"

#include "core/git/GitRepository.h"
#include "core/permissions/McpNames.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace systole {
namespace {

/// Returns a warning for each rule that names no known tool and so restricts nothing. Rules from another
/// agent's settings are mostly exempt, because they may name that agent's own tools.
QStringList unknownTools(const QList<RuleText> &rules)
{
    QStringList warnings;
    for (const RuleText &rule : rules) {
        const QString name = rule.text.section(u'(', 0, 0).trimmed();
        // The user may well expect a name such as "edit_file" to cover Systole's tools, so it still gets a
        // warning.
        const bool concernsOtherTool = rule.source == RuleText::Source::OtherAgent
            && !name.contains(u"edit", Qt::CaseInsensitive) && !name.startsWith(u"mcp", Qt::CaseInsensitive);
        if (!knownRuleName(name) && !mcpServerIn(name) && !name.contains(u'*') && !concernsOtherTool)
            warnings.append(
                QCoreApplication::translate("Project", "%1: “%2” names no tool, and so has no effect.")
                    .arg(rule.place, rule.text));
    }
    return warnings;
}

ProjectFacts factsOf(const Result<GitRepository> &repository, const SkillScan &skills, const McpConfig &mcp,
                     const QList<JobTemplate> &jobs)
{
    QList<Grant> grants = skills.grants() + mcp.grants();
    for (const JobTemplate &job : jobs)
        grants += job.grants();
    return {grants, repository ? repository->mainWorkingTree() : QString()};
}

QStringList warningsFor(const Settings &settings, const Result<GitRepository> &repository)
{
    QStringList warnings = unknownTools(settings.permissions.deny + settings.permissions.ask);
    if (!repository && repository.error().kind != ErrorKind::NotFound)
        warnings.append(
            QCoreApplication::translate("Project",
                                        "git cannot read this repository, so Systole cannot tell which "
                                        "files git would run. Every change to the project asks first. %1")
                .arg(repository.error().message));
    const SandboxSettings &sandbox = settings.sandbox;
    if (const QStringList banned = sandbox.hiddenPaths + sandbox.readOnlyPaths;
        !sandbox.enabled && !banned.isEmpty())
        warnings.append(
            QCoreApplication::translate("Project", "The sandbox is off, so nothing keeps commands from %1.")
                .arg(banned.join(u", ")));
    return warnings;
}

} // namespace

QList<McpEntry> Project::mcpServers() const
{
    QList<McpEntry> servers = mcp.inEffect(root, settings, overrides);
    for (McpEntry &server : servers) {
        if (policy.hides(server.prefix()))
            server.disabledReason = McpEntry::DisabledReason::SwitchedOff;
    }
    return servers;
}

Result<Settings> settingsIn(const QString &root, const Locations &locations,
                            const SettingsOverrides &overrides)
{
    if (root.isEmpty())
        return loadSettings(locations, root, overrides);
    // Only MCP servers given on the command line can make the read fail, and they need no trust.
    SettingsOverrides withoutServers = overrides;
    withoutServers.mcpConfigs.clear();
    const McpConfig mcp = McpConfig::read(locations, root, withoutServers).value_or(McpConfig());
    return loadSettings(locations, root, overrides,
                        factsOf(GitRepository::find(root), SkillScan::of(locations, root, {}, {}), mcp,
                                JobTemplate::readAll(locations, root)));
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
    const auto repository = GitRepository::find(root);
    const QList<JobTemplate> jobs = JobTemplate::readAll(locations, root);
    const auto settings =
        mcp ? loadSettings(locations, root, overrides, factsOf(repository, skills, *mcp, jobs)) : fail(mcp);
    if (!settings)
        return fail(settings);
    const auto policy = Policy::fromSettings(*settings, root, locations);
    if (!policy)
        return fail(policy);
    Project project{.root = root,
                    .settings = *settings,
                    .policy = *policy,
                    .overrides = overrides,
                    .skills = skills.withPlugins(locations, settings->plugins),
                    .agents = AgentDefinitions::read(locations, *policy, settings->plugins),
                    .mcp = *mcp,
                    .jobs = jobs};
    project.mcp.addPlugins(settings->plugins);
    project.settings.warnings += warningsFor(*settings, repository);
    for (const HookSettings &written : settings->hooks) {
        const auto hook = Hook::parse(written, {root, locations.home});
        if (hook) {
            project.hooks.append(*hook);
        } else if (written.fromOtherAgent) {
            project.settings.warnings.append(hook.error().message);
            project.settings.found.append({SetUpItem::Kind::Hook, hookEventNames.name(written.event),
                                           written.origin, hook.error().message});
        } else {
            return fail(hook);
        }
    }
    return project;
}

} // namespace systole
