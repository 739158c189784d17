#include "core/mcp/ToolSchema.h"

#include "core/base/Json.h"
#include "core/mcp/SchemaUnions.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxDepth = 32;

bool isType(const QJsonValue &value)
{
    static const QStringList types = u"string number integer boolean object array null"_s.split(u' ');
    return types.contains(value.toString());
}

template <typename Predicate>
bool isListOf(const QJsonValue &value, const Predicate &predicate)
{
    const QJsonArray items = value.toArray();
    return value.isArray()
        && std::ranges::all_of(items, [&](const QJsonValue &item) { return predicate(item); });
}

/// Returns true if `value` has the type that JSON Schema 2020-12 requires for `keyword`.
bool isWellFormed(const QString &keyword, const QJsonValue &value)
{
    static const QRegularExpression numeric(uR"(\A(exclusiveM|m)(in|ax)(imum|Length|Items|Properties)\z)"_s);
    if (keyword == u"type")
        return isType(value) || (isListOf(value, isType) && !value.toArray().isEmpty());
    if (keyword == u"required")
        return isListOf(value, std::mem_fn(&QJsonValue::isString));
    if (keyword == u"enum" || keyword.endsWith(u"Of"))
        return keyword == u"multipleOf" ? value.isDouble() : !value.toArray().isEmpty();
    if (keyword == u"description" || keyword == u"title" || keyword == u"pattern" || keyword == u"format")
        return value.isString();
    if (keyword == u"properties" || keyword == u"items" || keyword == u"$defs" || keyword == u"definitions")
        return value.isObject();
    if (keyword == u"$ref")
        return value.toString().startsWith(u'#');
    return value.isDouble() || !keyword.contains(numeric);
}

QJsonObject repaired(QJsonObject schema, int depth);

QJsonValue withSubschemasRepaired(const QString &keyword, const QJsonValue &value, int depth)
{
    if (keyword == u"items" || (keyword == u"additionalProperties" && !value.isBool()))
        return repaired(value.toObject(), depth);
    if (keyword == u"anyOf" || keyword == u"oneOf" || keyword == u"allOf") {
        QJsonArray branches;
        for (const QJsonValue branch : value.toArray())
            branches.append(repaired(branch.toObject(), depth));
        return branches;
    }
    if (keyword != u"properties" && keyword != u"$defs" && keyword != u"definitions")
        return value;
    QJsonObject members = value.toObject();
    for (const QString &name : members.keys())
        members.insert(name, repaired(members.value(name).toObject(), depth));
    return members;
}

QJsonObject repaired(QJsonObject schema, int depth)
{
    for (const QString &keyword : schema.keys()) {
        const QJsonValue value = schema.value(keyword);
        schema.insert(keyword,
                      depth < maxDepth && isWellFormed(keyword, value)
                          ? withSubschemasRepaired(keyword, value, depth + 1)
                          : QJsonValue::Undefined);
    }
    if (schema.value(u"type") == u"array"_s && !schema.contains(u"items"))
        schema.insert(u"items", QJsonObject());
    return schema;
}

/// The model APIs require a plain object with plain property names at the top level. The server still
/// validates the constraints that are dropped here.
QJsonObject flattened(QJsonObject schema)
{
    static const QRegularExpression plainName(uR"(\A[\w.-]{1,64}\z)"_s);
    QJsonObject properties = schema.value(u"properties").toObject();
    schema.remove(u"not");
    schema.remove(u"enum");
    QStringList odd = properties.keys();
    odd.removeIf([](const QString &name) { return name.contains(plainName); });
    for (const QString &name : std::as_const(odd))
        properties.remove(name);
    if (!odd.isEmpty()) {
        schema.remove(u"additionalProperties");
        schema.insert(
            u"description",
            QString(schema.value(u"description").toString() + u" It also takes: "_s + odd.join(u", "))
                .trimmed());
    }
    schema.insert(u"type", u"object"_s);
    schema.insert(u"properties", properties);
    return schema;
}

} // namespace

QByteArray schemaForModel(const QByteArray &schema)
{
    const QJsonObject written = QJsonDocument::fromJson(schema).object();
    const QJsonObject accepted = flattened(withoutTopLevelUnions(repaired(written, 0)));
    return accepted == written ? withoutLoneSurrogates(schema) : toJson(accepted);
}

} // namespace systole
