#pragma once

#include <QHash>
#include <QString>

#include <optional>

namespace systole {

/// Records the details of a JSON text that QJsonDocument discards: each value's line, and duplicate keys.
struct JsonOutline {
    struct Place {
        QString path;
        int line = 0;
    };

    /// The 1-based line of each value, keyed by a path such as "permissions.allow[2]".
    QHash<QString, int> lines;
    std::optional<Place> repeatedKey;

    /// Scans `json`, which must be valid JSON.
    static JsonOutline of(const QByteArray &json);
};

} // namespace systole
