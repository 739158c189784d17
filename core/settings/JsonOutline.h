#pragma once

#include <QHash>
#include <QString>

#include <optional>

namespace systole {

/// What QJsonDocument forgets of a text: where each value stands, and whether a key came twice.
struct JsonOutline {
    struct Place {
        QString path;
        int line = 0;
    };

    /// From 1, by paths such as "permissions.allow[2]".
    QHash<QString, int> lines;
    std::optional<Place> repeatedKey;

    /// `json` is valid.
    static JsonOutline of(const QByteArray &json);
};

} // namespace systole
