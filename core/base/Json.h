#pragma once

#include <QJsonObject>

namespace systole {

/// Returns `object` as compact JSON that every server accepts. See withoutLoneSurrogates().
QByteArray toJson(const QJsonObject &object);

/// Parses a stored object. Returns an empty object if `json` is damaged or its "version" is not `version`.
QJsonObject objectOfVersion(int version, const QByteArray &json);

/// Appends a member to the serialised `object`. The value `json` is already serialised, so its key order is
/// preserved.
QByteArray withMember(QByteArray object, QByteArrayView key, QByteArrayView json);

/// Works like withMember() for an array of serialised `items`. Each item's bytes are copied only once.
QByteArray withArray(QByteArray object, QByteArrayView key, const QByteArrayList &items);

/// Returns `text` as a JSON string, with its quotes.
QByteArray jsonString(const QString &text);
/// Joins already serialised `items` into a JSON array.
QByteArray jsonArray(const QByteArrayList &items);

/// Replaces each escaped unpaired surrogate with U+FFFD. A single such escape in the history would make the
/// APIs refuse every later request.
QByteArray withoutLoneSurrogates(QByteArray json);

/// Removes the white space between tokens and changes nothing else.
QByteArray minified(QByteArrayView json);

} // namespace systole
