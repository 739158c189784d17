#include "core/mcp/SchemaUnions.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// References may form a cycle, so only this many branches are followed.
constexpr int maxBranches = 200;

QStringList requiredBy(const QJsonObject &schema)
{
    return schema[u"required"].toVariant().toStringList();
}

QJsonArray allowedValuesOf(const QJsonObject &property)
{
    return property.contains(u"const") ? QJsonArray{property[u"const"]} : property[u"enum"].toArray();
}

QJsonArray unionOf(QJsonArray items, const QJsonArray &more)
{
    for (const QJsonValue item : more) {
        if (!items.contains(item))
            items.append(item);
    }
    return items;
}

/// Returns a property that takes whatever either of the two takes.
QJsonObject eitherOf(QJsonObject one, const QJsonObject &other)
{
    if (one == other)
        return one;
    if (!allowedValuesOf(one).isEmpty() && !allowedValuesOf(other).isEmpty()
        && one.value(u"type") == other[u"type"]) {
        one.insert(u"enum", unionOf(allowedValuesOf(one), allowedValuesOf(other)));
        one.remove(u"const");
        return one;
    }
    return {{u"anyOf"_s,
             unionOf(one.size() == 1 ? one.value(u"anyOf").toArray(QJsonArray{one}) : QJsonArray{one},
                     QJsonArray{other})}};
}

QJsonObject bothOf(const QJsonObject &one, QJsonObject other)
{
    for (const QString &keyword : one.keys())
        other.insert(keyword, one[keyword]);
    return other;
}

template <typename Combine>
QJsonObject mergedProperties(QJsonObject properties, const QJsonObject &more, const Combine &combine)
{
    for (const QString &name : more.keys())
        properties.insert(name,
                          properties.contains(name)
                              ? combine(properties.value(name).toObject(), more[name].toObject())
                              : more[name].toObject());
    return properties;
}

/// Adds the properties, the requirements and the description of `part` to `schema`.
void include(QJsonObject &schema, const QJsonObject &part)
{
    schema.insert(
        u"properties",
        mergedProperties(schema.value(u"properties").toObject(), part[u"properties"].toObject(), bothOf));
    if (!requiredBy(part).isEmpty())
        schema.insert(u"required", unionOf(schema.value(u"required").toArray(), part[u"required"].toArray()));
    if (part.contains(u"description"))
        schema.insert(
            u"description",
            QString(schema.value(u"description").toString() + u' ' + part[u"description"].toString())
                .trimmed());
}

QString requirementsOf(const QJsonObject &branch)
{
    QStringList names = requiredBy(branch);
    for (QString &name : names) {
        if (const QJsonArray values = allowedValuesOf(branch[u"properties"][name].toObject());
            values.size() == 1)
            name += u'=' + values.first().toVariant().toString();
    }
    return u'(' + names.join(u", ") + u')';
}

QJsonObject mergedAlternatives(const QList<QJsonObject> &branches)
{
    QJsonObject properties;
    QStringList common = requiredBy(branches.first());
    QStringList choices;
    for (const QJsonObject &branch : branches) {
        properties = mergedProperties(properties, branch[u"properties"].toObject(), eitherOf);
        common.removeIf([&branch](const QString &name) { return !requiredBy(branch).contains(name); });
        choices.append(requirementsOf(branch));
    }
    choices.removeDuplicates();
    QJsonObject merged{{u"properties"_s, properties}, {u"required"_s, QJsonArray::fromStringList(common)}};
    if (choices.size() > 1)
        merged.insert(u"description", u"Give one of these sets: %1."_s.arg(choices.join(u" or ")));
    return merged;
}

QJsonObject mergedUnions(QJsonObject schema, const QJsonObject &root, int &branchesLeft)
{
    if (--branchesLeft < 0)
        return {};
    if (const QString reference = schema.take(u"$ref").toString(); !reference.isEmpty()) {
        QJsonObject target = root;
        for (const QString &step : reference.split(u'/').mid(1))
            target = target.value(step).toObject();
        include(schema, mergedUnions(target, root, branchesLeft));
    }
    for (const QJsonValue branch : schema.take(u"allOf").toArray())
        include(schema, mergedUnions(branch.toObject(), root, branchesLeft));
    for (const QStringView keyword : {u"anyOf", u"oneOf"}) {
        QList<QJsonObject> branches;
        for (const QJsonValue branch : schema.take(keyword).toArray())
            branches.append(mergedUnions(branch.toObject(), root, branchesLeft));
        if (!branches.isEmpty())
            include(schema, mergedAlternatives(branches));
    }
    return schema;
}

} // namespace

QJsonObject withoutTopLevelUnions(const QJsonObject &schema)
{
    int branchesLeft = maxBranches;
    return mergedUnions(schema, schema, branchesLeft);
}

} // namespace systole
