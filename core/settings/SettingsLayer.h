#pragma once

#include "core/settings/Settings.h"
#include "core/settings/SettingsFile.h"

#include <QMap>

namespace systole {

/// One source of settings, in the shape of settings.json.
struct SettingsLayer {
    enum class Role { File, Environment, Flags };

    SettingsFile file;
    QString origin; ///< The file's path, or a name for messages such as "The command line".
    QString baseFolder; ///< See RuleText::baseFolder.
    RuleText::Source source = RuleText::Source::Other;
    bool trusted = true; ///< An untrusted layer can restrict, but cannot grant or redirect anything.
    bool inProject = false;
    bool isManaged = false; ///< True if an administrator wrote the layer, for Systole or for another agent.
    bool isRead = false; ///< If false, the values must still be read from the file named by `origin`.
    Role role = Role::File;
    QString finalProvider = defaultProvider; ///< The provider that is chosen once all layers are read.
    QMap<QString, QString> hookVariables; ///< See HookSettings::variables.
    bool holdsOnlyHooks = false; ///< If true, an unreadable file is skipped with a warning.

    /// Returns the origin and, if known, the line of the value at `path` or of its nearest parent.
    QString placeOf(QString path) const;
};

/// The single values that only a trusted layer may set, keyed by path.
using GuardedValues = QMap<QString, QJsonValue>;

/// Returns the plugins that `layer` switches on or off, if it is trusted.
QMap<QString, PluginSwitch> pluginSwitchesIn(const SettingsLayer &layer);

/// Merges `layer` into `settings`: single values are replaced and lists are appended to. A value of the wrong
/// type is an error, since ignoring it could allow more than the user intended.
Result<GuardedValues> applyLayer(Settings &settings, const SettingsLayer &layer);

} // namespace systole
