#pragma once

#include "core/base/Result.h"

#include <QHash>
#include <QJsonObject>

#include <functional>

namespace systole {

struct SettingsFile {
    QJsonObject values;
    QHash<QString, int> lines; ///< As in JsonOutline.

    /// A missing file has no values. A syntax error is reported with its line.
    static Result<SettingsFile> read(const QString &path);

    /// Rewrites one of the user's own files, while no other Systole can.
    static Result<void> update(const QString &path, const std::function<void(QJsonObject &)> &change);
};

} // namespace systole
