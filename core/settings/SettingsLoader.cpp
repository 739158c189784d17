#include "core/settings/SettingsLoader.h"

#include "core/base/Paths.h"
#include "core/settings/Grants.h"
#include "core/settings/ProjectChoices.h"
#include "core/settings/ProviderSettings.h"
#include "core/settings/TomlFile.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Source = RuleText::Source;
using Layers = QList<SettingsLayer>;

/// Reads the hooks from Codex's hooks.json or config.toml. A fault in the latter is reported with its
/// servers.
Result<SettingsFile> readCodexHooks(const QString &path)
{
    auto file = path.endsWith(u".toml") ? SettingsFile{readToml(path).value_or(QJsonObject())}
                                        : SettingsFile::read(path);
    if (file) {
        QJsonObject hooks = file->values.value(u"hooks").toObject();
        hooks.remove(u"state"); // Codex records there which hooks the user has seen.
        file->values = hooks.isEmpty() ? QJsonObject() : QJsonObject{{u"hooks"_s, hooks}};
    }
    return file;
}

Layers codexLayers(const QString &folder, bool inProject)
{
    Layers layers;
    for (const QString &name : {u"/hooks.json"_s, u"/config.toml"_s})
        layers.append({.origin = folder + name,
                       .source = Source::OtherAgent,
                       .inProject = inProject,
                       .holdsOnlyHooks = true});
    return layers;
}

/// Reads the enabled plugins into `settings`, and returns their hooks.
Layers pluginLayers(const Locations &locations, const QString &root, const Layers &layers, Settings &settings)
{
    QMap<QString, PluginSwitch> switches;
    for (const SettingsLayer &layer : layers)
        switches.insert(pluginSwitchesIn(layer));
    settings.plugins = readPlugins(locations, root, switches, settings.found);
    Layers hooks;
    for (const Plugin &plugin : std::as_const(settings.plugins)) {
        // The agent can edit a plugin that lies in the project, so its hooks belong in the sandbox.
        for (const Plugin::File &file : plugin.hooks)
            hooks.append(
                {.file = file.content,
                 .origin = file.path,
                 .source = Source::OtherAgent,
                 .inProject = !root.isEmpty() && root != locations.home && isWithin(plugin.root, root),
                 .hookVariables = plugin.variables()});
    }
    return hooks;
}

void addPluginProgramsToPath(Settings &settings)
{
    QMap<QString, QString> &variables = settings.variables.own;
    for (const Plugin &plugin : std::as_const(settings.plugins)) {
        if (const QString folder = plugin.root + u"/bin"_s; QFileInfo(folder).isDir())
            variables.insert(u"PATH"_s,
                             variables.value(u"PATH"_s, qEnvironmentVariable("PATH")) + u':' + folder);
    }
}

Result<Layers> withFilesRead(Layers layers, Settings &settings)
{
    for (SettingsLayer &layer : layers) {
        if (layer.isRead)
            continue;
        const auto file =
            layer.holdsOnlyHooks ? readCodexHooks(layer.origin) : SettingsFile::read(layer.origin);
        if (!file && !layer.holdsOnlyHooks)
            return fail(file);
        if (!file) {
            settings.warnings.append(file.error().message);
            settings.found.append({SetUpItem::Kind::Hook, u"hooks"_s, layer.origin, file.error().message});
        }
        layer.file = file.value_or(SettingsFile());
    }
    return layers;
}

Layers projectLayers(const QString &root)
{
    Layers layers = codexLayers(root + u"/.codex"_s, true);
    for (const QString &name : {u".claude/settings.json"_s, u".claude/settings.local.json"_s,
                                u".systole/settings.json"_s, u".systole/settings.local.json"_s})
        layers.append({.origin = root + u'/' + name,
                       .baseFolder = root,
                       .source = name.startsWith(u".claude") ? Source::OtherAgent : Source::Other,
                       .inProject = true});
    return layers;
}

/// Claude Code keeps settings.local.json at the top of the repository, even for a subfolder or a linked
/// worktree.
Layers repositoryLayers(const Locations &locations, const QString &root, const QString &repositoryRoot)
{
    const QFileInfo top(repositoryRoot);
    if (repositoryRoot.isEmpty() || repositoryRoot == root || top == QFileInfo(locations.home)
        || top.ownerId() != ::geteuid())
        return {};
    return {{.origin = repositoryRoot + u"/.claude/settings.local.json"_s,
             .baseFolder = repositoryRoot,
             .source = Source::OtherAgent,
             .inProject = true}};
}

Layers allLayers(const Locations &locations, const QString &root, const QString &repositoryRoot,
                 const SettingsOverrides &overrides, const ProjectChoices &choices)
{
    const QString &claude = locations.claudeConfig;
    Layers layers = codexLayers(locations.codexConfig, false)
        + Layers{
            {.origin = claude + u"/settings.json"_s, .baseFolder = claude, .source = Source::OtherAgent},
            {.origin = locations.userSettings(), .baseFolder = locations.userConfig, .source = Source::User}};
    if (!root.isEmpty() && QFileInfo(root) != QFileInfo(locations.home))
        layers += repositoryLayers(locations, root, repositoryRoot) + projectLayers(root);
    const auto addValues = [&](const QJsonObject &values, const QString &origin,
                               Source source = Source::Other) {
        layers.append(
            {.file = {values}, .origin = origin, .baseFolder = root, .source = source, .isRead = true});
    };
    const QJsonObject remembered{{u"allow"_s, QJsonArray::fromStringList(choices.allow)}};
    addValues({{u"permissions"_s, remembered}}, locations.projectChoices(), Source::AlwaysAllow);
    if (!overrides.file.isEmpty())
        layers.append({.origin = overrides.file, .baseFolder = QFileInfo(overrides.file).absolutePath()});
    addValues(overrides.environment, QCoreApplication::translate("Settings", "The environment"));
    layers.last().role = SettingsLayer::Role::Environment;
    addValues(overrides.flags, QCoreApplication::translate("Settings", "The command line"));
    layers.last().role = SettingsLayer::Role::Flags;
    layers.append({.origin = locations.claudeManagedConfig + u"/managed-settings.json"_s,
                   .baseFolder = root,
                   .source = Source::OtherAgent,
                   .isManaged = true});
    layers.append({.origin = locations.managedConfig + u"/settings.json"_s,
                   .baseFolder = root,
                   .source = Source::Managed,
                   .isManaged = true});
    return layers;
}

/// Trust covers only the grants that the user saw. If any grant is new or changed, the user is asked about
/// the whole project again.
Result<FolderTrust> trustIn(const Layers &layers, const QList<Grant> &otherGrants,
                            const ProjectChoices &choices)
{
    FolderTrust trust;
    for (const SettingsLayer &layer : layers) {
        const auto grants = layer.inProject ? grantsOf(layer) : QList<Grant>();
        if (!grants)
            return fail(grants);
        trust.grants += *grants;
    }
    trust.grants += otherGrants;
    for (Grant &grant : trust.grants)
        grant.isNew = !choices.trusted.contains(grant.digest);
    const auto isDeclined = [&choices](const Grant &grant) {
        return choices.declined.contains(grant.digest);
    };
    if (std::ranges::any_of(trust.grants, &Grant::isNew))
        trust.state = std::ranges::all_of(trust.grants, isDeclined) ? FolderTrust::State::Declined
                                                                    : FolderTrust::State::Undecided;
    return trust;
}

QString finalProvider(const Layers &layers, QString provider)
{
    for (const SettingsLayer &layer : layers) {
        const QString chosen = layer.file.values[u"provider"].toString().trimmed();
        if (layer.trusted && layer.source != Source::OtherAgent && !chosen.isEmpty())
            provider = chosen;
    }
    return provider;
}

} // namespace

Result<Settings> loadSettings(const Locations &locations, const QString &projectRoot,
                              const SettingsOverrides &overrides, const ProjectFacts &project)
{
    if (!overrides.file.isEmpty() && !QFileInfo::exists(overrides.file))
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("Settings", "The settings file %1 does not exist.")
                        .arg(overrides.file));
    const auto choices = ProjectChoices::load(locations, projectRoot);
    Settings settings;
    auto layers = choices
        ? withFilesRead(allLayers(locations, projectRoot, project.repositoryRoot, overrides, *choices),
                        settings)
        : fail(choices);
    if (!layers)
        return fail(layers);

    // An error in settings that need trust leaves the project untrusted, but the project can still be opened.
    const auto trust = trustIn(*layers, project.grants, *choices);
    settings.trust = trust.value_or(FolderTrust{FolderTrust::State::Declined});
    if (!trust)
        settings.warnings.append(trust.error().message);
    if (overrides.trustProject)
        settings.trust.state = FolderTrust::State::Trusted;

    for (SettingsLayer &layer : *layers)
        layer.trusted = !layer.inProject || settings.trust.state == FolderTrust::State::Trusted;
    *layers = pluginLayers(locations, projectRoot, *layers, settings) + *layers;
    settings.provider = overrides.presumedProvider;
    const QString provider = finalProvider(*layers, settings.provider);
    for (SettingsLayer &layer : *layers) {
        layer.finalProvider = provider;
        if (const auto applied = applyLayer(settings, layer); !applied)
            return fail(applied);
    }
    addPluginProgramsToPath(settings);
    if (const auto settled = finalizeProviders(settings); !settled)
        return fail(settled);
    return settings;
}

} // namespace systole
