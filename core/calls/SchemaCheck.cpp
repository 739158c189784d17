#include "core/calls/SchemaCheck.h"

#include <QJsonArray>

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

} // namespace

QStringList checkAgainstSchema(const QJsonObject &input, const QJsonObject &schema)
{
    QStringList problems;
    check(input, schema, {}, problems);
    return problems;
}

} // namespace systole
