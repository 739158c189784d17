#pragma once

#include <QByteArray>
#include <QList>

namespace systole {

/// A member of an object or an item of an array, as it is written.
struct JsonPart {
    QByteArray lead; ///< The white space before it.
    QByteArray key; ///< With its quotes, its colon and the white space up to the value. Empty in an array.
    QByteArray value;
    QByteArray trail; ///< The white space before the comma or the closing bracket.

    bool isNamed(QByteArrayView name) const { return key.startsWith('"' + name.toByteArray() + '"'); }
};

/// Takes a valid object or array apart, so that one part can change and every other byte stay.
QList<JsonPart> jsonParts(QByteArrayView json);

/// The way back. `brackets` is "{}" or "[]".
QByteArray joinedParts(const QList<JsonPart> &parts, QByteArrayView brackets);

} // namespace systole
