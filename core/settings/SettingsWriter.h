#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"
#include "core/settings/Settings.h"

#include <QJsonObject>

namespace systole {

// All of these write to the user's own files only, and keep what else is in them.

/// One value that the user picks in the window. The types are those of the fields in Settings.
class UserSetting
{
public:
    /// For new sessions. An empty id leaves the provider its own. The provider that was the default until now
    /// stays among the added ones if it is named as `former`.
    static UserSetting model(const ModelName &model, const QString &former = {});
    /// Adds it, and writes only what differs: the rest may come from a preset or from the environment.
    static UserSetting provider(const Provider &before, const Provider &after);
    static UserSetting withoutProvider(const QString &name);
    static UserSetting sideJob(QuerySource job, std::optional<bool> enabled);
    static UserSetting effort(std::optional<Effort> effort);
    static UserSetting mode(PermissionMode mode);
    static UserSetting autoCompact(bool enabled);
    static UserSetting theme(ThemeChoice theme);
    static UserSetting language(Language language);
    static UserSetting editor(const QString &command);
    static UserSetting notifications(bool enabled);

    static UserSetting memory(std::optional<bool> enabled);
    /// `target` is an address with headers for `values`, or a command line with variables.
    static UserSetting mcpServer(const QString &name, const QString &target,
                                 const QMap<QString, QString> &values);
    static UserSetting withoutMcpServer(const QString &name);

    Result<void> save(const Locations &locations) const;

private:
    explicit UserSetting(const std::function<void(QJsonObject &)> &change);
    /// An undefined `value` takes the key out.
    UserSetting(const QString &key, const QJsonValue &value, const QString &section = {});

    std::function<void(QJsonObject &)> m_change;
    QString (Locations::*m_file)() const = &Locations::userSettings;
};

Result<void> saveAllowRules(const Locations &locations, const QString &root, const QStringList &rules);

/// `rule` is removable.
Result<void> removeRule(const Locations &locations, const QString &root, const RuleText &rule,
                        RuleEffect effect);

/// Records the user's answer about exactly these grants.
Result<void> saveTrust(const Locations &locations, const QString &root, const QList<Grant> &grants,
                       bool trusted);

} // namespace systole
