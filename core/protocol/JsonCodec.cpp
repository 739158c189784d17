#include "core/protocol/JsonCodec.h"

namespace systole::codec {

QStringList namesIn(const char *list)
{
    return QString::fromLatin1(list).remove(u' ').split(u',');
}

QString plainName(const char *qualified)
{
    return QString::fromLatin1(qualified).section(u':', -1);
}

QJsonValue Codec<bool>::write(const bool &value)
{
    return value;
}

bool Codec<bool>::read(const QJsonValue &json, bool &value, QString &)
{
    value = json.toBool();
    return json.isBool();
}

QJsonValue Codec<int>::write(const int &value)
{
    return value;
}

bool Codec<int>::read(const QJsonValue &json, int &value, QString &)
{
    value = json.toInt();
    return json == value;
}

QJsonValue Codec<qint64>::write(const qint64 &value)
{
    return value;
}

bool Codec<qint64>::read(const QJsonValue &json, qint64 &value, QString &)
{
    value = json.toInteger();
    return json == value;
}

QJsonValue Codec<double>::write(const double &value)
{
    return value;
}

bool Codec<double>::read(const QJsonValue &json, double &value, QString &)
{
    value = json.toDouble();
    return json.isDouble();
}

QJsonValue Codec<QString>::write(const QString &value)
{
    return value;
}

bool Codec<QString>::read(const QJsonValue &json, QString &value, QString &)
{
    value = json.toString();
    return json.isString();
}

QJsonValue Codec<QByteArray>::write(const QByteArray &value)
{
    return QString::fromLatin1(value.toBase64());
}

bool Codec<QByteArray>::read(const QJsonValue &json, QByteArray &value, QString &)
{
    const auto decoded =
        QByteArray::fromBase64Encoding(json.toString().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    value = *decoded;
    return json.isString() && decoded;
}

QJsonValue Codec<QUrl>::write(const QUrl &value)
{
    return value.toString(QUrl::FullyEncoded);
}

bool Codec<QUrl>::read(const QJsonValue &json, QUrl &value, QString &)
{
    value = QUrl(json.toString());
    return json.isString();
}

QJsonValue Codec<QJsonObject>::write(const QJsonObject &value)
{
    return value;
}

bool Codec<QJsonObject>::read(const QJsonValue &json, QJsonObject &value, QString &)
{
    value = json.toObject();
    return json.isObject();
}

QJsonValue Codec<Milliseconds>::write(const Milliseconds &value)
{
    return qint64{value.count()};
}

bool Codec<Milliseconds>::read(const QJsonValue &json, Milliseconds &value, QString &)
{
    // The bound keeps sums and differences of times from overflowing.
    constexpr qint64 bound = qint64{1} << 52;
    value = Milliseconds(std::clamp(json.toInteger(), -bound, bound));
    return json.isDouble();
}

QJsonValue Codec<QDateTime>::write(const QDateTime &value)
{
    return value.isValid() ? QJsonValue(value.toMSecsSinceEpoch()) : QJsonValue();
}

bool Codec<QDateTime>::read(const QJsonValue &json, QDateTime &value, QString &)
{
    value = json.isDouble() ? QDateTime::fromMSecsSinceEpoch(json.toInteger()) : QDateTime();
    return json.isNull() || value.isValid();
}

QJsonValue Codec<QJsonValue>::write(const QJsonValue &value)
{
    return value.isUndefined() ? QJsonValue() : value;
}

bool Codec<QJsonValue>::read(const QJsonValue &json, QJsonValue &value, QString &)
{
    value = json.isNull() ? QJsonValue::Undefined : json;
    return !json.isUndefined();
}

} // namespace systole::codec
