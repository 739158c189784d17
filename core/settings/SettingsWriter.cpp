#include "core/settings/SettingsWriter.h"

#include "core/settings/ProjectChoices.h"
#include "core/settings/SettingsFile.h"

#include <QJsonArray>
#include <QProcess>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Sets the value at `path`. An undefined `value` removes the key.
void setAt(QJsonObject &object, const QStringList &path, const QJsonValue &value)
{
    if (path.size() == 1) {
        object.insert(path.first(), value);
        return;
    }
    QJsonObject inner = object.value(path.first()).toObject();
    setAt(inner, path.sliced(1), value);
    object.insert(path.first(), inner);
}

QJsonValue unlessEmpty(const QString &text)
{
    return text.isEmpty() ? QJsonValue::Undefined : QJsonValue(text);
}

/// Top-level model keys would apply to whichever provider is chosen next, and override that provider's
/// models.
void moveModelsToTheirProvider(QJsonObject &file)
{
    const QString owner = file.value(u"provider").toString(defaultProvider);
    for (const QString &key : {u"model"_s, u"fallbackModel"_s}) {
        if (file.contains(key))
            setAt(file, {u"providers"_s, owner, key}, file.take(key));
    }
}

void addProvider(QJsonObject &file, const QString &name)
{
    setAt(file, {u"providers"_s, name}, file.value(u"providers")[name].toObject());
}

QJsonObject toJson(const Provider &provider)
{
    return {{u"api"_s, apiNames.name(provider.api)},
            {u"baseUrl"_s, provider.baseUrl.toString()},
            {u"model"_s, provider.model},
            {u"smallModel"_s, provider.smallModel},
            {u"contextWindow"_s, provider.contextWindow ? QJsonValue(*provider.contextWindow) : QString()}};
}

void changeIn(QJsonObject &file, const setting::Assignment &assignment)
{
    if (!assignment.path.isEmpty())
        setAt(file, assignment.path, assignment.value);
}

void changeIn(QJsonObject &file, const setting::DefaultModel &choice)
{
    const auto &[model, former] = choice;
    moveModelsToTheirProvider(file);
    if (!former.isEmpty())
        addProvider(file, former);
    addProvider(file, model.provider);
    file.insert(u"provider", model.provider);
    if (!model.id.isEmpty())
        setAt(file, {u"providers"_s, model.provider, u"model"_s}, model.id);
}

void changeIn(QJsonObject &file, const setting::ProviderEdit &edit)
{
    const auto &[before, after] = edit;
    if (before.model != after.model)
        moveModelsToTheirProvider(file);
    addProvider(file, after.name);
    const QJsonObject old = toJson(before);
    QJsonObject now = toJson(after);
    // The top-level `baseUrl` receives the API key from the environment. That key must not be sent to a
    // different origin.
    if (after.name == defaultProvider && file.contains(u"baseUrl") && before.baseUrl != after.baseUrl)
        file.insert(u"baseUrl",
                    before.origin() == after.origin() ? now.take(u"baseUrl") : QJsonValue::Undefined);
    for (const QString &key : now.keys()) {
        if (const QJsonValue value = now.value(key); value != old[key])
            setAt(file, {u"providers"_s, after.name, key},
                  value == QString() ? QJsonValue::Undefined : value);
    }
}

void changeIn(QJsonObject &file, const setting::ProviderRemoval &removal)
{
    const QString &name = removal.name;
    moveModelsToTheirProvider(file);
    setAt(file, {u"providers"_s, name}, QJsonValue::Undefined);
    if (file.value(u"provider").toString() == name)
        file.remove(u"provider");
    if (name == defaultProvider)
        file.remove(u"baseUrl");
}

UserSetting assigning(const QStringList &path, const QJsonValue &value,
                      setting::Scope scope = setting::Scope::Sessions)
{
    return {setting::Assignment{scope, path, value}};
}

} // namespace

UserSetting UserSetting::model(const ModelName &model, const QString &former)
{
    return {setting::DefaultModel{model, former}};
}

UserSetting UserSetting::provider(const Provider &before, const Provider &after)
{
    return {setting::ProviderEdit{before, after}};
}

UserSetting UserSetting::withoutProvider(const QString &name)
{
    return {setting::ProviderRemoval{name}};
}

UserSetting UserSetting::sideJob(QuerySource job, std::optional<bool> enabled)
{
    return assigning({u"sideJobs"_s, querySourceNames.name(job)},
                     enabled ? QJsonValue(*enabled) : QJsonValue::Undefined);
}

UserSetting UserSetting::effort(std::optional<Effort> effort)
{
    return assigning({u"effort"_s}, effort ? QJsonValue(effortNames.name(*effort)) : QJsonValue::Undefined);
}

UserSetting UserSetting::mode(PermissionMode mode)
{
    return assigning({u"permissions"_s, u"defaultMode"_s}, permissionModeNames.name(mode));
}

UserSetting UserSetting::autoCompact(bool enabled)
{
    return assigning({u"autoCompact"_s}, enabled);
}

UserSetting UserSetting::theme(ThemeChoice theme)
{
    return assigning({u"theme"_s}, themeNames.name(theme), setting::Scope::Window);
}

UserSetting UserSetting::language(Language language)
{
    return assigning({u"language"_s}, languageNames.name(language), setting::Scope::Window);
}

UserSetting UserSetting::editor(const QString &command)
{
    return assigning({u"editor"_s}, unlessEmpty(command), setting::Scope::Window);
}

UserSetting UserSetting::notifications(bool enabled)
{
    return assigning({u"notifications"_s}, enabled, setting::Scope::Window);
}

UserSetting UserSetting::textSize(int size)
{
    return assigning({u"textSize"_s}, size, setting::Scope::Window);
}

UserSetting UserSetting::keyBinding(const QString &name, const std::optional<QString> &key)
{
    return assigning({u"keybindings"_s, name}, key ? QJsonValue(*key) : QJsonValue::Undefined,
                     setting::Scope::Window);
}

UserSetting UserSetting::memory(std::optional<bool> enabled)
{
    return assigning({u"memory"_s}, enabled ? QJsonValue(*enabled) : QJsonValue::Undefined);
}

UserSetting UserSetting::mcpServer(const QString &name, const QString &target,
                                   const QMap<QString, QString> &values)
{
    const bool isUrl = target.startsWith(u"http://") || target.startsWith(u"https://");
    const QStringList words = QProcess::splitCommand(target);
    QJsonObject entry = isUrl
        ? QJsonObject{{u"type"_s, u"http"_s}, {u"url"_s, target}}
        : QJsonObject{{u"command"_s, words.value(0)}, {u"args"_s, QJsonArray::fromStringList(words.mid(1))}};
    for (const auto &[key, value] : values.asKeyValueRange())
        setAt(entry, {isUrl ? u"headers"_s : u"env"_s, key}, value);
    return assigning({u"mcpServers"_s, name}, entry, setting::Scope::McpServers);
}

UserSetting UserSetting::withoutMcpServer(const QString &name)
{
    return assigning({u"mcpServers"_s, name}, QJsonValue::Undefined, setting::Scope::McpServers);
}

setting::Scope UserSetting::scope() const
{
    const auto *assignment = std::get_if<setting::Assignment>(&change);
    return assignment ? assignment->scope : setting::Scope::Sessions;
}

Result<void> UserSetting::save(const Locations &locations) const
{
    return SettingsFile::update(scope() == setting::Scope::McpServers ? locations.userMcpServers()
                                                                      : locations.userSettings(),
                                [this](QJsonObject &file) {
                                    std::visit([&file](const auto &each) { changeIn(file, each); }, change);
                                });
}

Result<void> saveAllowRules(const Locations &locations, const QString &root, const QStringList &rules)
{
    return ProjectChoices::update(locations, root, [&](ProjectChoices &choices) { choices.allow += rules; });
}

Result<void> removeRule(const Locations &locations, const QString &root, const RuleText &rule,
                        RuleEffect effect)
{
    if (rule.source == RuleText::Source::AlwaysAllow)
        return ProjectChoices::update(locations, root,
                                      [&](ProjectChoices &choices) { choices.allow.removeAll(rule.text); });

    return SettingsFile::update(locations.userSettings(), [&](QJsonObject &file) {
        const QString key = ruleEffectNames.name(effect);
        QJsonObject permissions = file.value(u"permissions").toObject();
        QStringList rules = permissions.value(key).toVariant().toStringList();
        rules.removeAll(rule.text);
        permissions.insert(key, QJsonArray::fromStringList(rules));
        file.insert(u"permissions", permissions);
    });
}

Result<void> saveTrust(const Locations &locations, const QString &root, const QList<Grant> &grants,
                       bool trusted)
{
    return ProjectChoices::update(locations, root, [&](ProjectChoices &choices) {
        choices.trusted.clear();
        choices.declined.clear();
        for (const Grant &grant : grants)
            (trusted ? choices.trusted : choices.declined).append(grant.digest);
    });
}

} // namespace systole
