#pragma once

#include "core/base/Result.h"
#include "core/settings/Locations.h"
#include "core/settings/Settings.h"

#include <QJsonObject>

#include <variant>

namespace systole {

// The code in this header writes only to the user's own files, and preserves their other content.

/// The kinds of change that a UserSetting can make.
namespace setting {

/// The settings of the window stay on the window's machine, even while it shows a remote session.
enum class Scope { Sessions, Window, McpServers };

struct Assignment {
    Scope scope = Scope::Sessions;
    QStringList path;
    QJsonValue value; ///< An undefined value removes the key.
};

struct DefaultModel {
    ModelName model;
    QString formerProvider;
};

struct ProviderEdit {
    Provider before;
    Provider after;
};

struct ProviderRemoval {
    QString name;
};

} // namespace setting

/// A change to one setting that the user makes in the GUI. The value types match the fields of Settings.
/// Passing std::nullopt for a value removes the setting, so that its default applies.
struct UserSetting {
    std::variant<setting::Assignment, setting::DefaultModel, setting::ProviderEdit, setting::ProviderRemoval>
        change;
    /// Sets the default model for new sessions. An empty id keeps the provider's current model. Pass the
    /// previous default provider as `former` to keep it in the list of added providers.
    static UserSetting model(const ModelName &model, const QString &former = {});
    /// Adds the provider and writes only the changed fields, since the other fields may come from a preset or
    /// from the environment.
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
    static UserSetting textSize(int size);
    static UserSetting keyBinding(const QString &name, const std::optional<QString> &key);

    static UserSetting memory(std::optional<bool> enabled);
    /// Adds an MCP server. If `target` is a URL, `values` are HTTP headers. Otherwise `target` is a command
    /// line and `values` are environment variables.
    static UserSetting mcpServer(const QString &name, const QString &target,
                                 const QMap<QString, QString> &values);
    static UserSetting withoutMcpServer(const QString &name);

    setting::Scope scope() const;
    Result<void> save(const Locations &locations) const;
};

/// Adds `rules` to the "Always allow" rules of the project at `root`.
Result<void> saveAllowRules(const Locations &locations, const QString &root, const QStringList &rules);

/// Removes a saved permission rule. `rule.isRemovable()` must be true.
Result<void> removeRule(const Locations &locations, const QString &root, const RuleText &rule,
                        RuleEffect effect);

/// Records whether the user trusts exactly these grants, replacing any earlier answer.
Result<void> saveTrust(const Locations &locations, const QString &root, const QList<Grant> &grants,
                       bool trusted);

} // namespace systole
