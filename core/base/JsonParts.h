#pragma once

#include <QByteArray>
#include <QList>

namespace systole {

/// A member of a JSON object or an item of a JSON array, with its original formatting.
struct JsonPart {
    QByteArray lead; ///< The white space before the member or item.
    /// The key with its quotes, its colon and the white space up to the value. Empty in an array.
    QByteArray key;
    QByteArray value;
    QByteArray trail; ///< The white space before the comma or the closing bracket.

    bool isNamed(QByteArrayView name) const { return key.startsWith('"' + name.toByteArray() + '"'); }
};

/// Splits a valid JSON object or array into parts, so that one part can be edited without changing any other
/// byte.
QList<JsonPart> jsonParts(QByteArrayView json);

/// Reverses jsonParts(). `brackets` is "{}" or "[]".
QByteArray joinedParts(const QList<JsonPart> &parts, QByteArrayView brackets);

} // namespace systole
