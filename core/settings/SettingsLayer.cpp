#include "core/settings/SettingsLayer.h"

#include "core/settings/ProviderSettings.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

using Source = RuleText::Source;

constexpr auto bypassNames = enumNames<bool>({{true, u"disable"}});
constexpr auto failureNames = enumNames<bool>({{false, u"continue"}, {true, u"block"}});

void readRules(SettingsReader &reader, QStringView key, QList<RuleText> &rules)
{
    int index = 0;
    for (const QString &rule : reader.texts(key).value_or(QStringList()))
        rules.append({rule, reader.placeOf(u"%1[%2]"_s.arg(key, QString::number(index++))),
                      reader.layer().baseFolder, reader.layer().source});
}

void readRuleLists(SettingsReader &reader, PermissionSettings &permissions)
{
    reader.dropUnlessTrusted({u"allow", u"additionalDirectories"});
    readRules(reader, u"allow", permissions.allow);
    readRules(reader, u"ask", permissions.ask);
    readRules(reader, u"deny", permissions.deny);
    readRules(reader, u"additionalDirectories", permissions.additionalFolders);
}

void readPermissions(SettingsReader reader, PermissionSettings &permissions)
{
    readRuleLists(reader, permissions);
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
    for (QString path : reader.texts(key).value_or(QStringList())) {
        path.replace(wholeFolder, u"/"_s);
        if (path.contains(wildcard))
            reader.warn(
                key,
                SettingsReader::tr("has the pattern “%1”, which has no effect. Write a deny rule").arg(path));
        else if (path == u'~' || path.startsWith(u"~/"))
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
    if (reader.layer().source == Source::OtherAgent)
        files.reportWrongCase({u"denyRead", u"denyWrite"});
    else
        files.reportUnknownKeys();
}

/// Reads another agent's settings file. Each restriction is either applied or reported in a warning. Anything
/// that the file grants, other than through rules and the user's own gateway, is ignored.
void readOtherAgentsKeys(SettingsReader &reader, Settings &settings)
{
    readOtherAgentsGateway(reader, settings);
    PermissionSettings &permissions = settings.permissions;
    SettingsReader rules = reader.section(u"permissions");
    readRuleLists(rules, permissions);
    rules.choice(u"disableBypassPermissionsMode", bypassNames, permissions.bypassDisabled);
    const auto mode = permissionModeNames.value(rules.peek(u"defaultMode").toString());
    const auto isStrict = [](PermissionMode each) {
        return each == PermissionMode::Plan || each == PermissionMode::DontAsk;
    };
    if (mode && (isStrict(*mode) || (*mode == PermissionMode::Default && !isStrict(permissions.mode))))
        permissions.mode = *mode;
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
    reader.reportWrongCase({u"permissions", u"sandbox", u"hooks"});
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

/// The managed layers are applied last, so these keys remove the entries that all earlier layers added.
void readManagedKeys(SettingsReader &reader, Settings &settings)
{
    bool managedHooksOnly = false;
    reader.flag(u"allowManagedHooksOnly", managedHooksOnly);
    if (managedHooksOnly)
        settings.hooks.clear();
    reader.flag(u"allowManagedPermissionRulesOnly", settings.permissions.managedRulesOnly);
    if (settings.permissions.managedRulesOnly)
        settings.permissions.allow.clear();
}

std::optional<HookSettings> readHandler(SettingsReader reader, HookEvent event, const QString &matcher)
{
    QString type;
    reader.text(u"type", type);
    if (type != u"command") {
        reader.warn(u"type",
                    SettingsReader::tr(
                        "is “%1”, and Systole runs only hooks of type “command”, so this one does not run")
                        .arg(type));
        return std::nullopt;
    }
    HookSettings hook{.event = event,
                      .matcher = matcher,
                      .arguments = reader.texts(u"args"),
                      .timeout = event == HookEvent::SessionEnd  ? 1500ms
                          : event == HookEvent::UserPromptSubmit ? 30'000ms
                                                                 : 600'000ms,
                      .origin = reader.placeOf(u"command"),
                      .fromProject = reader.layer().inProject,
                      .fromOtherAgent = reader.layer().source == Source::OtherAgent};
    reader.text(u"command", hook.command);
    reader.text(u"if", hook.condition);
    reader.text(u"statusMessage", hook.statusMessage);
    reader.seconds(u"timeout", hook.timeout);
    reader.flag(u"async", hook.async);
    bool rewakes = false;
    reader.flag(u"asyncRewake", rewakes);
    hook.async |= rewakes;
    reader.choice(u"onFailure", failureNames, hook.failureBlocks);
    reader.reportUnknownKeys();
    if (hook.command.isEmpty())
        reader.reportInvalid(u"command", SettingsReader::tr("a command"));
    return hook.command.isEmpty() ? std::nullopt : std::optional(hook);
}

void readHooks(SettingsReader reader, QList<HookSettings> &hooks)
{
    for (const QString &name : reader.keys()) {
        const auto event = hookEventNames.value(name);
        if (!event) {
            reader.warn(name,
                        SettingsReader::tr("is not an event that Systole has, so its hooks do not run"));
            continue;
        }
        for (SettingsReader &group : reader.sections(name)) {
            QString matcher;
            group.text(u"matcher", matcher);
            for (const SettingsReader &handler : group.sections(u"hooks")) {
                if (const auto hook = readHandler(handler, *event, matcher))
                    hooks.append(*hook);
            }
            group.reportUnknownKeys();
        }
    }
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
}

void readSideJobs(SettingsReader reader, QMap<QuerySource, bool> &jobs)
{
    for (const QuerySource job : sideJobSources) {
        if (const QString key = querySourceNames.name(job); !reader.peek(key).isUndefined())
            reader.flag(key, jobs[job]);
    }
    reader.reportUnknownKeys();
}

void readOwnKeys(SettingsReader &reader, Settings &settings)
{
    readProviderKeys(reader, settings);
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

} // namespace

QString SettingsLayer::placeOf(QString path) const
{
    while (!path.isEmpty() && !file.lines.contains(path))
        path.truncate(std::max(path.lastIndexOf(u'.'), path.lastIndexOf(u'[')));
    return path.isEmpty() ? origin : u"%1:%2"_s.arg(origin, QString::number(file.lines.value(path)));
}

Result<GuardedValues> applyLayer(Settings &settings, const SettingsLayer &layer)
{
    SettingsReader::Report report;
    SettingsReader reader(layer.file.values, {}, layer, report);
    if (layer.isManaged)
        readManagedKeys(reader, settings);

    reader.dropUnlessTrusted({u"hooks"});
    readHooks(reader.section(u"hooks"), settings.hooks);
    // Claude Code skips a faulty hook, so such a hook in its files must not keep every folder from opening.
    if (layer.source == Source::OtherAgent)
        report.warnings += std::exchange(report.errors, {});
    reader.guard({u"disableAllHooks"});
    bool disableHooks = false;
    reader.flag(u"disableAllHooks", disableHooks);
    if (disableHooks)
        settings.hooks.clear();

    settings.disabledProjectServers += reader.texts(u"disabledMcpjsonServers").value_or(QStringList());

    if (layer.source == Source::OtherAgent)
        readOtherAgentsKeys(reader, settings);
    else
        readOwnKeys(reader, settings);

    if (!report.errors.isEmpty())
        return fail(ErrorKind::InvalidInput, report.errors.join(u'\n'));
    settings.warnings += report.warnings;
    return report.guarded;
}

} // namespace systole
