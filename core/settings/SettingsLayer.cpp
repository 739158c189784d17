#include "core/settings/SettingsLayer.h"

#include "core/base/Files.h"
#include "core/settings/SettingsReader.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qint64 maxSettingsBytes = 1 << 20;
constexpr auto failureNames = enumNames<bool>({{false, u"continue"}, {true, u"block"}});

void readRules(SettingsReader &reader, QStringView key, QList<RuleText> &rules)
{
    for (const QString &rule : reader.texts(key).value_or(QStringList()))
        rules.append({rule, reader.layer().origin, reader.layer().baseFolder});
}

void readPermissions(SettingsReader reader, PermissionSettings &permissions)
{
    reader.requireTrust({u"defaultMode", u"allow", u"additionalDirectories"});
    reader.choice(u"defaultMode", permissionModeNames, permissions.mode);
    readRules(reader, u"allow", permissions.allow);
    readRules(reader, u"ask", permissions.ask);
    readRules(reader, u"deny", permissions.deny);
    permissions.additionalFolders += reader.texts(u"additionalDirectories").value_or(QStringList());
    reader.reportLeftovers();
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
                      .origin = reader.layer().origin};
    reader.text(u"command", hook.command);
    reader.text(u"if", hook.condition);
    reader.text(u"statusMessage", hook.statusMessage);
    reader.seconds(u"timeout", hook.timeout);
    reader.flag(u"async", hook.async);
    reader.choice(u"onFailure", failureNames, hook.failureBlocks);
    reader.reportLeftovers();
    if (hook.command.isEmpty())
        reader.refuse(u"command", SettingsReader::tr("a command"));
    return hook;
}

void readHooks(SettingsReader reader, QList<HookSettings> &hooks)
{
    for (const QString &name : reader.keys()) {
        const auto event = hookEventNames.value(name);
        if (reader.layer().inProject) {
            reader.warn(
                name,
                SettingsReader::tr("does not run: Systole runs no hooks from a project's own settings"));
            continue;
        }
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
            group.reportLeftovers();
        }
    }
}

void readOwnKeys(SettingsReader &reader, Settings &settings)
{
    reader.requireTrust({u"baseUrl", u"maxBudgetUsd"});
    reader.text(u"model", settings.model);
    reader.text(u"fallbackModel", settings.fallbackModel);
    reader.url(u"baseUrl", settings.baseUrl);
    reader.choice(u"effort", effortNames, settings.effort);
    reader.number(u"contextWindow", 8000, settings.contextWindow);
    reader.flag(u"autoCompact", settings.autoCompact);
    reader.number(u"maxTurns", 1, settings.maxTurns);
    reader.amount(u"maxBudgetUsd", settings.maxDollars);
    reader.number(u"taskBudget", 20'000, settings.taskBudget);
    reader.number(u"maxRetries", 0, settings.maxRetries);
    reader.seconds(u"streamIdleSeconds", settings.streamIdleTimeout);
    reader.choice(u"theme", themeNames, settings.theme);
    readPermissions(reader.section(u"permissions"), settings.permissions);
    reader.reportLeftovers();
    if (settings.model.isEmpty())
        reader.refuse(u"model", SettingsReader::tr("a model's id"));
}

} // namespace

Result<void> applyLayer(Settings &settings, const SettingsLayer &layer)
{
    SettingsReader::Report report;
    SettingsReader reader(layer.values, {}, layer, report);
    readHooks(reader.section(u"hooks"), settings.hooks);
    reader.requireTrust({u"disableAllHooks"});
    bool disableHooks = false;
    reader.flag(u"disableAllHooks", disableHooks);
    if (disableHooks)
        settings.hooks.clear();
    if (!layer.hooksOnly)
        readOwnKeys(reader, settings);

    if (!report.errors.isEmpty())
        return fail(ErrorKind::InvalidInput, report.errors.join(u'\n'));
    settings.warnings += report.warnings;
    return {};
}

Result<QJsonObject> readSettingsFile(const QString &path)
{
    const auto bytes = readRegularFile(path, maxSettingsBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<QJsonObject>() : fail(bytes);
    const QByteArray json = decodeText(*bytes).toUtf8();
    if (json.trimmed().isEmpty())
        return {};

    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isObject())
        return document.object();
    const QString cause =
        document.isNull() ? error.errorString() : SettingsReader::tr("expected a JSON object");
    const qsizetype line = json.left(document.isNull() ? error.offset - 1 : 0).count('\n') + 1;
    return fail(ErrorKind::InvalidInput, u"%1:%2: %3"_s.arg(path, QString::number(line), cause));
}

} // namespace systole
