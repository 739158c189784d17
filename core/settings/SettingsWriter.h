#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"
#include "core/settings/Settings.h"

#include <QJsonValue>

namespace systole {

// All of these write to the user's own files only, and keep what else is in them.

/// One value that the user picks in the window. The types are those of the fields in Settings.
class UserSetting
{
public:
    static UserSetting model(const QString &id);
    static UserSetting effort(std::optional<Effort> effort);
    static UserSetting mode(PermissionMode mode);
    static UserSetting autoCompact(bool enabled);
    static UserSetting theme(ThemeChoice theme);
    static UserSetting language(Language language);
    static UserSetting editor(const QString &command);
    static UserSetting notifications(bool enabled);

    Result<void> save(const Locations &locations) const;

private:
    /// An undefined `value` takes the key out.
    UserSetting(const QString &key, const QJsonValue &value, const QString &section = {});

    QString m_key;
    QJsonValue m_value;
    QString m_section;
};

Result<void> saveAllowRules(const Locations &locations, const QString &root, const QStringList &rules);

/// `rule` is removable.
Result<void> removeRule(const Locations &locations, const QString &root, const RuleText &rule,
                        RuleEffect effect);

/// Records the user's answer about exactly these grants.
Result<void> saveTrust(const Locations &locations, const QString &root, const QList<Grant> &grants,
                       bool trusted);

} // namespace systole
