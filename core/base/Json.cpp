#include "core/base/Json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtMath>

namespace systole {
namespace {

constexpr qsizetype escapeLength = 6; // \uXXXX

char16_t escapedUnit(const QByteArray &json, qsizetype at)
{
    if (at + escapeLength > json.size() || json[at] != '\\' || json[at + 1] != 'u')
        return 0;
    return QByteArrayView(json).sliced(at + 2, 4).toUShort(nullptr, 16);
}

} // namespace

QByteArray toJson(const QJsonObject &object)
{
    return withoutLoneSurrogates(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

QJsonObject objectOfVersion(int version, const QByteArray &json)
{
    const QJsonObject object = QJsonDocument::fromJson(json).object();
    return object[u"version"] == version ? object : QJsonObject();
}

QByteArray withMember(QByteArray object, QByteArrayView key, QByteArrayView json)
{
    object.chop(1);
    object.reserve(object.size() + key.size() + json.size() + 5);
    if (object.size() > 1)
        object += ',';
    object.append('"').append(key).append("\":").append(json).append('}');
    return object;
}

QByteArray withArray(QByteArray object, QByteArrayView key, const QByteArrayList &items)
{
    object = withMember(std::move(object), key, "[");
    object.chop(1);
    qsizetype size = object.size() + 2;
    for (const QByteArray &item : items)
        size += item.size() + 1;
    // The history grows with each request. A rounded size lets the allocator reuse the previous request's
    // memory.
    object.reserve(qNextPowerOfTwo(quint64(size)));
    for (const QByteArray &item : items)
        object.append(item).append(',');
    object.chop(items.isEmpty() ? 0 : 1);
    object.append("]}");
    return object;
}

QByteArray jsonString(const QString &text)
{
    return withoutLoneSurrogates(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact))
        .sliced(1)
        .chopped(1);
}

QByteArray jsonArray(const QByteArrayList &items)
{
    return '[' + items.join(',') + ']';
}

QByteArray withoutLoneSurrogates(QByteArray json)
{
    for (qsizetype at = json.indexOf('\\'); at >= 0; at = json.indexOf('\\', at + 2)) {
        const char16_t unit = escapedUnit(json, at);
        if (QChar::isHighSurrogate(unit) && QChar::isLowSurrogate(escapedUnit(json, at + escapeLength)))
            at += escapeLength;
        else if (QChar::isSurrogate(unit))
            json.replace(at, escapeLength, "\\ufffd");
    }
    return json;
}

QByteArray minified(QByteArrayView json)
{
    QByteArray result;
    result.reserve(json.size());
    bool inString = false;
    bool escaped = false;
    for (const char byte : json) {
        if (inString || static_cast<uchar>(byte) > ' ')
            result += byte;
        if (byte == '"' && !escaped)
            inString = !inString;
        escaped = byte == '\\' && !escaped;
    }
    return result;
}

} // namespace systole
