#include "core/settings/SettingsWriter.h"

#include "core/settings/ProjectChoices.h"
#include "core/settings/SettingsFile.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {

UserSetting::UserSetting(const QString &key, const QJsonValue &value, const QString &section)
    : m_key(key)
    , m_value(value)
    , m_section(section)
{
}

UserSetting UserSetting::model(const QString &id)
{
    return {u"model"_s, id};
}

UserSetting UserSetting::effort(std::optional<Effort> effort)
{
    return {u"effort"_s, effort ? QJsonValue(effortNames.name(*effort)) : QJsonValue::Undefined};
}

UserSetting UserSetting::mode(PermissionMode mode)
{
    return {u"defaultMode"_s, permissionModeNames.name(mode), u"permissions"_s};
}

UserSetting UserSetting::autoCompact(bool enabled)
{
    return {u"autoCompact"_s, enabled};
}

UserSetting UserSetting::theme(ThemeChoice theme)
{
    return {u"theme"_s, themeNames.name(theme)};
}

UserSetting UserSetting::language(Language language)
{
    return {u"language"_s, languageNames.name(language)};
}

UserSetting UserSetting::editor(const QString &command)
{
    return {u"editor"_s, command.isEmpty() ? QJsonValue::Undefined : QJsonValue(command)};
}

UserSetting UserSetting::notifications(bool enabled)
{
    return {u"notifications"_s, enabled};
}

Result<void> UserSetting::save(const Locations &locations) const
{
    return SettingsFile::update(locations.userSettings(), [this](QJsonObject &file) {
        if (m_section.isEmpty()) {
            file.insert(m_key, m_value);
            return;
        }
        QJsonObject section = file.value(m_section).toObject();
        section.insert(m_key, m_value);
        file.insert(m_section, section);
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
