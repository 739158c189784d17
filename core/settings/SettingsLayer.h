#pragma once

#include "core/settings/Settings.h"
#include "core/settings/SettingsFile.h"

#include <QMap>

namespace systole {

/// One source of settings, in the shape of settings.json.
struct SettingsLayer {
    enum class Role { File, Environment, Flags };

    SettingsFile file;
    QString origin;
    QString baseFolder;
    RuleText::Source source = RuleText::Source::Other;
    bool trusted = true; ///< An untrusted layer can restrict, but cannot grant or redirect anything.
    bool inProject = false;
    bool isManaged = false; ///< An administrator wrote it, for Systole or for another agent.
    bool isRead = false; ///< If not, `origin` is a file that the values are still to be read from.
    Role role = Role::File;
    QString finalProvider = defaultProvider; ///< The one that holds once all layers are read.

    /// The origin and, if it is known, the line of the value at `path` or of what holds it.
    QString placeOf(QString path) const;
};

/// Single values that only a trusted layer may set, by their paths.
using GuardedValues = QMap<QString, QJsonValue>;

/// Lays `layer` over `settings`: single values are replaced, lists grow. A value of the wrong kind is an
/// error, since going on without it could allow more than the user meant.
Result<GuardedValues> applyLayer(Settings &settings, const SettingsLayer &layer);

} // namespace systole
