#include "core/settings/SettingsWriter.h"

#include "core/settings/ProjectChoices.h"
#include "core/settings/SettingsFile.h"

#include <QJsonArray>

namespace systole {

Result<void> saveUserSetting(const Locations &locations, const QString &key, const QJsonValue &value)
{
    return SettingsFile::update(locations.userSettings(),
                                [&](QJsonObject &file) { file.insert(key, value); });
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
