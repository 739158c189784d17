#pragma once

#include "core/base/Result.h"

#include <QHash>
#include <QJsonObject>

#include <functional>

namespace systole {

/// The parsed content of one JSON settings file.
struct SettingsFile {
    QJsonObject values;
    QHash<QString, int> lines; ///< The line of each value; see JsonOutline::lines.

    /// Reads the file. A missing file yields no values, and a syntax error is reported with its line.
    static Result<SettingsFile> read(const QString &path);

    /// Applies `change` to one of the user's own files, under a lock that excludes other Systole processes.
    static Result<void> update(const QString &path, const std::function<void(QJsonObject &)> &change);
};

} // namespace systole
