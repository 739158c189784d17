#pragma once

#include "core/base/Result.h"
#include "core/settings/Settings.h"

#include <QJsonObject>

namespace systole {

/// One source of settings, in the shape of settings.json.
struct SettingsLayer {
    QJsonObject values;
    QString origin;
    QString baseFolder;
    bool trusted = true; ///< An untrusted layer can restrict, but cannot grant or redirect anything.
    bool inProject = false;
    bool hooksOnly = false; ///< It belongs to another agent, whose other keys are not ours.
};

/// Lays `layer` over `settings`: single values are replaced, lists grow. A value of the wrong kind is an
/// error, since going on without it could allow more than the user meant.
Result<void> applyLayer(Settings &settings, const SettingsLayer &layer);

/// A missing file has no values. A syntax error is reported with its line.
Result<QJsonObject> readSettingsFile(const QString &path);

} // namespace systole
