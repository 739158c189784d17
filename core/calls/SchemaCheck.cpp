#include "core/calls/SchemaCheck.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString typeName(const QJsonValue &value)
{
    if (value.isDouble())
        return std::trunc(value.toDouble()) == value.toDouble() ? u"integer"_s : u"number"_s;
    if (value.isString())
        return u"string"_s;
    if (value.isBool())
        return u"boolean"_s;
    return value.isArray() ? u"array"_s : value.isObject() ? u"object"_s : u"null"_s;
}

bool isAbsent(const QJsonValue &value)
{
    return value.isUndefined() || value.isNull();
}

/// Returns the problem with `value`, or an empty string. Does not check nested members or items.
QString problemWith(const QJsonValue &value, const QJsonObject &schema)
{
    const QString expected = schema[u"type"].toString();
    if (!expected.isEmpty() && typeName(value) != expected && !(expected == u"number" && value.isDouble()))
        return u"must be of type %1, not %2"_s.arg(expected, typeName(value));
    if (const QJsonValue choices = schema[u"enum"]; choices.isArray() && !choices.toArray().contains(value))
        return u"must be one of %1"_s.arg(choices.toVariant().toStringList().join(u", "));
    if (const QJsonValue bound = schema[u"minimum"]; bound.isDouble() && value.toDouble() < bound.toDouble())
        return u"must be at least %1"_s.arg(bound.toInteger());
    if (const QJsonValue bound = schema[u"maximum"]; bound.isDouble() && value.toDouble() > bound.toDouble())
        return u"must be at most %1"_s.arg(bound.toInteger());
    if (value.isString() && value.toString().size() < schema[u"minLength"].toInt())
        return u"must not be empty"_s;
    if (const int most = schema[u"maxItems"].toInt(), least = schema[u"minItems"].toInt();
        most > 0 && (value.toArray().size() < least || value.toArray().size() > most))
        return u"must have %1 to %2 items"_s.arg(least).arg(most);
    return {};
}

void check(const QJsonValue &value, const QJsonObject &schema, const QString &name, QStringList &problems)
{
    if (const QString problem = problemWith(value, schema); !problem.isEmpty()) {
        problems.append(u"`%1` %2"_s.arg(name, problem));
        return;
    }

    const QString prefix = name.isEmpty() ? name : name + u'.';
    for (const QJsonValue key : schema[u"required"].toArray()) {
        if (isAbsent(value[key.toString()]))
            problems.append(u"`%1` is required"_s.arg(prefix + key.toString()));
    }
    const QJsonObject properties = schema[u"properties"].toObject();
    for (auto property = properties.begin(); property != properties.end(); ++property) {
        if (const QJsonValue member = value[property.key()]; !isAbsent(member))
            check(member, property->toObject(), prefix + property.key(), problems);
    }
    const QJsonArray items = value.toArray();
    for (qsizetype index = 0; index < items.size(); ++index)
        check(items[index], schema[u"items"].toObject(), u"%1[%2]"_s.arg(name, QString::number(index)),
              problems);
}

/// JSON numbers that do not fit into 64 bits are parsed as floating-point numbers.
bool isPast64Bits(const QJsonValue &value)
{
    return std::abs(value.toDouble()) >= 0x1p63 && value.toInteger() == 0;
}

void findRounded(const QJsonValue &value, const QJsonValue &schema, const QString &name,
                 QStringList &problems)
{
    if (isPast64Bits(value) && schema[u"type"] != u"number"_s)
        problems.append(
            u"`%1` has more than 64 bits and would be rounded, so send it as a string"_s.arg(name));
    for (const QString &key : value.toObject().keys())
        findRounded(value[key], schema[u"properties"][key], key, problems);
    for (const QJsonValue item : value.toArray())
        findRounded(item, schema[u"items"], name, problems);
}

QJsonValue parsedAs(const QString &type, const QString &text)
{
    const QString json = type == u"boolean" ? text.toLower() : text;
    const QJsonArray items = QJsonDocument::fromJson('[' + json.toUtf8() + ']').array();
    const QJsonValue value = items.size() == 1 ? items.at(0) : QJsonValue();
    const bool fits = typeName(value) == type || (type == u"number" && value.isDouble());
    return fits && !value.isNull() && !isPast64Bits(value) ? value : text;
}

} // namespace

QJsonValue withSchemaTypes(const QJsonValue &value, const QJsonObject &schema)
{
    const QString type = schema[u"type"].toString();
    QJsonValue typed = value.isString() && type != u"string" ? parsedAs(type, value.toString()) : value;
    if (type == u"string" && typeName(value) == u"integer" && !isPast64Bits(value))
        return QString::number(value.toInteger());
    if (typed.isArray()) {
        QJsonArray items;
        for (const QJsonValue item : typed.toArray())
            items.append(withSchemaTypes(item, schema[u"items"].toObject()));
        return items;
    }
    if (!typed.isObject())
        return typed;
    QJsonObject members = typed.toObject();
    for (const QString &key : members.keys())
        members.insert(key, withSchemaTypes(members.value(key), schema[u"properties"][key].toObject()));
    return members;
}

QStringList checkForUnknownMembers(const QJsonObject &input, const QJsonObject &schema)
{
    const QStringList known = schema[u"properties"].toObject().keys();
    QStringList unknown = input.keys();
    unknown.removeIf([&](const QString &key) { return known.contains(key) || isAbsent(input[key]); });
    if (unknown.isEmpty())
        return {};
    return {u"it has no `%1`, so nothing was done. Its arguments are: %2"_s.arg(unknown.join(u"`, `"),
                                                                                known.join(u", "))};
}

QStringList checkForRoundedIntegers(const QJsonObject &input, const QJsonObject &schema)
{
    QStringList problems;
    findRounded(input, schema, {}, problems);
    return problems;
}

QStringList checkAgainstSchema(const QJsonObject &input, const QJsonObject &schema)
{
    QStringList problems;
    check(input, schema, {}, problems);
    return problems;
}

} // namespace systole
