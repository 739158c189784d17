#include "core/settings/SettingsLayer.h"

#include "core/settings/HookReader.h"
#include "core/settings/ProviderSettings.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Source = RuleText::Source;

constexpr auto bypassNames = enumNames<bool>({{true, u"disable"}});

void readRules(SettingsReader &reader, QStringView key, QList<RuleText> &rules)
{
    int index = 0;
    for (const QString &rule : reader.texts(key).value_or(QStringList()))
        rules.append({rule, reader.placeOf(u"%1[%2]"_s.arg(key, QString::number(index++))),
                      reader.layer().baseFolder, reader.layer().source});
}

void readGrantingRules(SettingsReader &reader, PermissionSettings &permissions)
{
    reader.dropUnlessTrusted({u"allow", u"additionalDirectories"});
    readRules(reader, u"allow", permissions.allow);
    readRules(reader, u"additionalDirectories", permissions.additionalFolders);
}

void readRestrictingRules(SettingsReader &reader, PermissionSettings &permissions)
{
    readRules(reader, u"ask", permissions.ask);
    readRules(reader, u"deny", permissions.deny);
}

void readPermissions(SettingsReader reader, PermissionSettings &permissions)
{
    readGrantingRules(reader, permissions);
    readRestrictingRules(reader, permissions);
    if (reader.layer().inProject
        && reader.peek(u"defaultMode") == permissionModeNames.name(PermissionMode::BypassPermissions))
        reader.warn(u"defaultMode", SettingsReader::tr("is ignored: a project cannot choose this mode"));
    reader.guard({u"defaultMode"});
    reader.choice(u"defaultMode", permissionModeNames, permissions.mode);
    reader.choice(u"disableBypassPermissionsMode", bypassNames, permissions.bypassDisabled);
    reader.reportUnknownKeys();
}

void readBannedPaths(SettingsReader &reader, QStringView key, QStringList &paths)
{
    static const QRegularExpression wholeFolder(uR"(/\*\*?\z)"_s);
    static const QRegularExpression wildcard(uR"([*?[])"_s);
    QJsonArray usable = reader.peek(key).toArray();
    for (qsizetype index = 0; index < usable.size(); ++index) {
        if (!usable.at(index).toString().remove(wholeFolder).contains(wildcard))
            continue;
        reader.warn(key,
                    SettingsReader::tr("has the pattern “%1”, which has no effect. Write a deny rule")
                        .arg(usable.takeAt(index--).toString()));
        reader.put(key, usable);
    }
    for (QString path : reader.texts(key).value_or(QStringList())) {
        path.replace(wholeFolder, u"/"_s);
        if (path == u'~' || path.startsWith(u"~/"))
            paths.append(u"~/"_s + path.mid(2));
        else
            paths.append(QDir::cleanPath(QDir(reader.layer().baseFolder).filePath(path)));
    }
}

/// Reads the keys that can only make the sandbox stricter, and therefore apply from any file.
void readSandboxBans(SettingsReader &reader, SandboxSettings &sandbox)
{
    bool allowsUnsandboxed = true;
    reader.flag(u"allowUnsandboxedCommands", allowsUnsandboxed);
    sandbox.allowsUnsandboxed &= allowsUnsandboxed;
    sandbox.enabled |= !sandbox.allowsUnsandboxed;

    bool allowsTrials = true;
    reader.flag(u"autoAllowBashIfSandboxed", allowsTrials);
    sandbox.allowsTrials &= allowsTrials;

    SettingsReader files = reader.section(u"filesystem");
    readBannedPaths(files, u"denyRead", sandbox.hiddenPaths);
    readBannedPaths(files, u"denyWrite", sandbox.readOnlyPaths);
    if (reader.layer().source == Source::OtherAgent) {
        files.reportWrongCase({u"denyRead", u"denyWrite"});
        files.listUnusedKeys();
    } else {
        files.reportUnknownKeys();
    }
}

/// Reads the variables for commands, hooks and servers. None of them changes Systole's own environment.
void readVariables(SettingsReader reader, Settings &settings)
{
    const bool inProject = reader.layer().inProject;
    for (const QString &name : reader.keys()) {
        if (name.startsWith(u"ANTHROPIC_") || name.startsWith(u"OPENAI_")
            || name.startsWith(u"CLAUDE_CODE_")) {
            reader.leaveOut(name,
                            SettingsReader::tr("Variables that start with ANTHROPIC_, OPENAI_ or "
                                               "CLAUDE_CODE_ are not passed on to commands."));
            continue;
        }
        reader.guard({name});
        if (reader.keys().contains(name))
            reader.scalar(name, (inProject ? settings.variables.fromProject : settings.variables.own)[name]);
    }
}

/// Reads the keys of another agent's file that only grant or add something. An error in them is no reason
/// to keep a folder from opening.
void readOtherAgentsGrants(SettingsReader &reader, SettingsReader &rules, Settings &settings)
{
    SettingsReader variables = reader.section(u"env");
    readOtherAgentsGateway(reader, variables, settings);
    readVariables(variables, settings);
    readGrantingRules(rules, settings.permissions);
}

/// Reads the restrictions in another agent's file. Each is either applied or reported in a warning.
void readOtherAgentsRestrictions(SettingsReader &reader, SettingsReader &rules, Settings &settings)
{
    PermissionSettings &permissions = settings.permissions;
    readRestrictingRules(rules, permissions);
    rules.choice(u"disableBypassPermissionsMode", bypassNames, permissions.bypassDisabled);
    const auto mode = permissionModeNames.value(rules.peek(u"defaultMode").toString());
    const auto isStrict = [](PermissionMode each) {
        return each == PermissionMode::Plan || each == PermissionMode::DontAsk;
    };
    if (mode && (isStrict(*mode) || (*mode == PermissionMode::Default && !isStrict(permissions.mode))))
        rules.choice(u"defaultMode", permissionModeNames, permissions.mode);
    else
        rules.leaveOut(u"defaultMode",
                       SettingsReader::tr("Another agent's file can only choose a stricter mode."));
    rules.reportWrongCase({u"deny", u"ask", u"defaultMode", u"disableBypassPermissionsMode"});

    SettingsReader sandbox = reader.section(u"sandbox");
    readSandboxBans(sandbox, settings.sandbox);
    const QString noEffect =
        SettingsReader::tr("is a restriction that Systole does not have, and has no effect");
    if (sandbox.keys().contains(u"credentials"))
        sandbox.warn(u"credentials", noEffect);
    SettingsReader network = sandbox.section(u"network");
    for (const QStringView key : {u"deniedDomains", u"allowManagedDomainsOnly"}) {
        if (network.keys().contains(key))
            network.warn(key, noEffect);
    }
    network.listUnusedKeys();
    sandbox.listUnusedKeys();
    reader.reportWrongCase({u"permissions", u"sandbox", u"hooks"});
    settings.disabledProjectServers += reader.texts(u"disabledMcpjsonServers").value_or(QStringList());
}

void readSandbox(SettingsReader reader, SandboxSettings &sandbox)
{
    if (reader.layer().inProject && reader.peek(u"enabled") == false)
        reader.warn(u"enabled", SettingsReader::tr("is ignored: a project cannot switch the sandbox off"));
    reader.flag(u"enabled", sandbox.enabled);
    readSandboxBans(reader, sandbox);

    reader.guard({u"keepVariables"});
    sandbox.keptVariables += reader.texts(u"keepVariables").value_or(QStringList());
    reader.reportUnknownKeys();
}

void dropHooks(Settings &settings, const QString &place)
{
    for (const HookSettings &hook : std::exchange(settings.hooks, {}))
        settings.found.append({SetUpItem::Kind::Hook, hookEventNames.name(hook.event), hook.origin,
                               SettingsReader::tr("%1 switches it off.").arg(place)});
}

/// The managed layers are applied last, so these keys remove the entries that all earlier layers added.
void readManagedKeys(SettingsReader &reader, Settings &settings)
{
    bool managedHooksOnly = false;
    reader.flag(u"allowManagedHooksOnly", managedHooksOnly);
    if (managedHooksOnly)
        dropHooks(settings, reader.placeOf(u"allowManagedHooksOnly"));
    reader.flag(u"allowManagedPermissionRulesOnly", settings.permissions.managedRulesOnly);
    if (!settings.permissions.managedRulesOnly)
        return;
    for (const RuleText &rule : std::exchange(settings.permissions.allow, {}))
        settings.found.append({SetUpItem::Kind::Rule, rule.text, rule.place,
                               SettingsReader::tr("%1 switches it off.")
                                   .arg(reader.placeOf(u"allowManagedPermissionRulesOnly"))});
}

void readWindowKeys(SettingsReader &reader, WindowSettings &window)
{
    if (reader.layer().inProject && reader.keys().contains(u"editor"))
        reader.warn(u"editor", SettingsReader::tr("is ignored: a project cannot choose your editor"));
    reader.choice(u"theme", themeNames, window.theme);
    reader.choice(u"language", languageNames, window.language);
    reader.text(u"editor", window.editor);
    reader.flag(u"notifications", window.notifications);
    reader.number(u"textSize", WindowSettings::smallestTextSize, window.textSize);
    window.textSize = std::min(window.textSize, WindowSettings::largestTextSize);
    SettingsReader keys = reader.section(u"keybindings");
    for (const QString &name : keys.keys())
        keys.text(name, window.keyBindings[name]);
    if (reader.layer().inProject && reader.keys().contains(u"remotes"))
        reader.warn(u"remotes",
                    SettingsReader::tr("is ignored: a project cannot choose how you reach other machines"));
    SettingsReader remotes = reader.section(u"remotes");
    for (const QString &host : remotes.keys()) {
        SettingsReader remote = remotes.section(host);
        remote.text(u"command", window.remotes[host].command);
        remote.text(u"program", window.remotes[host].program);
        remote.reportUnknownKeys();
    }
}

void readSideJobs(SettingsReader reader, QMap<QuerySource, bool> &jobs)
{
    for (const QuerySource job : sideJobSources) {
        if (const QString key = querySourceNames.name(job); !reader.peek(key).isUndefined())
            reader.flag(key, jobs[job]);
    }
    reader.reportUnknownKeys();
}

/// Reads the keys that Systole's files share with Claude Code's.
void readSharedKeys(SettingsReader &reader, Settings &settings)
{
    reader.dropUnlessTrusted({u"hooks"});
    readHooks(reader.section(u"hooks"), settings.hooks);
    reader.guard({u"disableAllHooks", u"enabledPlugins"});
    bool disableHooks = false;
    reader.flag(u"disableAllHooks", disableHooks);
    if (disableHooks)
        dropHooks(settings, reader.placeOf(u"disableAllHooks"));
    reader.section(u"enabledPlugins"); // pluginSwitchesIn() has read it.
}

void readOwnKeys(SettingsReader &reader, Settings &settings)
{
    readProviderKeys(reader, settings);
    readVariables(reader.section(u"env"), settings);
    settings.disabledProjectServers += reader.texts(u"disabledMcpjsonServers").value_or(QStringList());
    reader.guard({u"oauthClientMetadataUrl"});
    reader.url(u"oauthClientMetadataUrl", settings.oauthClientMetadataUrl);
    reader.guard({u"maxBudgetUsd", u"fastMode", u"sideJobs", u"memory"});
    if (!reader.peek(u"memory").isUndefined())
        reader.flag(u"memory", settings.sideJobs[QuerySource::Memory]);
    readSideJobs(reader.section(u"sideJobs"), settings.sideJobs);
    reader.choice(u"effort", effortNames, settings.effort);
    reader.flag(u"fastMode", settings.fastMode);
    reader.number(u"contextWindow", smallestContextWindow, settings.contextWindow);
    reader.flag(u"autoCompact", settings.autoCompact);
    reader.number(u"maxTurns", 1, settings.maxTurns);
    reader.amount(u"maxBudgetUsd", settings.maxDollars);
    reader.number(u"taskBudget", 20'000, settings.taskBudget);
    reader.number(u"maxRetries", 0, settings.maxRetries);
    reader.seconds(u"streamIdleSeconds", settings.streamIdleTimeout);
    readWindowKeys(reader, settings.window);
    readPermissions(reader.section(u"permissions"), settings.permissions);
    readSandbox(reader.section(u"sandbox"), settings.sandbox);
    reader.reportUnknownKeys();
}

/// Adds a layer's keys to the list of all that was found. A later value replaces an earlier one.
void addFound(SetUpItems &found, const SettingsReader::Report &report)
{
    for (SetUpItem &earlier : found) {
        // The sandbox's keys add up, since a later file may only tighten them.
        if (const auto later = report.singleValues.constFind(earlier.name);
            later != report.singleValues.cend() && earlier.isInEffect()
            && !earlier.name.startsWith(u"sandbox."))
            earlier.reason = SettingsReader::tr("%1 sets it too, and wins.").arg(*later);
    }
    found += report.found;
}

} // namespace

QString SettingsLayer::placeOf(QString path) const
{
    while (!path.isEmpty() && !file.lines.contains(path))
        path.truncate(std::max(path.lastIndexOf(u'.'), path.lastIndexOf(u'[')));
    return path.isEmpty() ? origin : u"%1:%2"_s.arg(origin, QString::number(file.lines.value(path)));
}

QMap<QString, PluginSwitch> pluginSwitchesIn(const SettingsLayer &layer)
{
    QMap<QString, PluginSwitch> switches;
    const QJsonObject written =
        layer.trusted ? layer.file.values[u"enabledPlugins"].toObject() : QJsonObject();
    for (const QString &id : written.keys())
        switches.insert(id, {written[id].toBool(true), layer.placeOf(u"enabledPlugins."_s + id)});
    return switches;
}

Result<GuardedValues> applyLayer(Settings &settings, const SettingsLayer &layer)
{
    SettingsReader::Report report;
    SettingsReader reader(layer.file.values, {}, layer, report);
    if (layer.isManaged)
        readManagedKeys(reader, settings);

    if (layer.source == Source::OtherAgent) {
        SettingsReader rules = reader.section(u"permissions");
        readOtherAgentsRestrictions(reader, rules, settings);
        const QStringList fatal = std::exchange(report.errors, {});
        readSharedKeys(reader, settings);
        readOtherAgentsGrants(reader, rules, settings);
        report.warnings += std::exchange(report.errors, fatal);
        rules.listUnusedKeys();
        reader.listUnusedKeys();
    } else {
        readSharedKeys(reader, settings);
        readOwnKeys(reader, settings);
    }

    if (!report.errors.isEmpty())
        return fail(ErrorKind::InvalidInput, report.errors.join(u'\n'));
    settings.warnings += report.warnings;
    addFound(settings.found, report);
    return report.guarded;
}

} // namespace systole
