#pragma once

#include <QJsonObject>

namespace systole {

/// Compact JSON that every server accepts; see withoutLoneSurrogates().
QByteArray toJson(const QJsonObject &object);

/// `object` plus a member whose value is JSON already, and keeps its key order.
QByteArray withMember(QByteArray object, QByteArrayView key, QByteArrayView json);

/// The same for an array of `items`, each of whose bytes is copied once.
QByteArray withArray(QByteArray object, QByteArrayView key, const QByteArrayList &items);

QByteArray jsonString(const QString &text);
/// `items` are JSON already.
QByteArray jsonArray(const QByteArrayList &items);

/// Replaces escapes of half a surrogate pair by U+FFFD. One such escape in the history would make the APIs
/// refuse every later request.
QByteArray withoutLoneSurrogates(QByteArray json);

/// Drops the white space between tokens, and changes nothing else.
QByteArray minified(QByteArrayView json);

} // namespace systole
