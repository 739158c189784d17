#include "core/mcp/ElicitationJson.h"

#include "core/base/Addresses.h"
#include "core/base/JsonParts.h"
#include "core/base/Text.h"
#include "core/mcp/McpPeer.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using FieldType = FormField::Type;

constexpr qsizetype maxFormFields = 50;
constexpr qsizetype maxFormOptions = 500;

QList<FormField::Option> optionsIn(const QJsonValue &schema)
{
    QList<FormField::Option> options;
    for (const QJsonValue value : schema[u"enum"].toArray())
        options.append({value.toString(), schema[u"enumNames"][options.size()].toString(value.toString())});
    for (const QJsonValue option :
         (schema[u"oneOf"].isArray() ? schema[u"oneOf"] : schema[u"anyOf"]).toArray())
        options.append({option[u"const"].toString(), option[u"title"].toString(option[u"const"].toString())});
    return options;
}

std::optional<FormField> fieldIn(const QString &name, const QJsonValue &schema)
{
    // Each type has its own keywords for the bounds.
    static const QHash<QString, std::tuple<FieldType, QString, QString>> types{
        {u"string"_s, {FieldType::Text, u"minLength"_s, u"maxLength"_s}},
        {u"number"_s, {FieldType::Number, u"minimum"_s, u"maximum"_s}},
        {u"integer"_s, {FieldType::Integer, u"minimum"_s, u"maximum"_s}},
        {u"boolean"_s, {FieldType::Boolean, {}, {}}},
        {u"array"_s, {FieldType::Choices, u"minItems"_s, u"maxItems"_s}}};
    const auto known = types.constFind(schema[u"type"].toString(u"string"_s));
    if (known == types.cend())
        return std::nullopt;
    const auto &[type, lowest, highest] = *known;
    const auto bound = [&schema](const QString &key) {
        return schema[key].isDouble() ? std::optional(schema[key].toDouble()) : std::nullopt;
    };
    FormField field{.name = name,
                    .title = abridged(schema[u"title"].toString(name).simplified(), 200),
                    .description = abridged(schema[u"description"].toString(), 1000),
                    .type = type,
                    .format = schema[u"format"].toString(),
                    .minimum = bound(lowest),
                    .maximum = bound(highest),
                    .options = optionsIn(type == FieldType::Choices ? schema[u"items"] : schema)};
    if (type == FieldType::Text && !field.options.isEmpty())
        field.type = FieldType::Choice;
    if (const QJsonValue initial = schema[u"default"]; initial.isArray())
        field.initial = initial.toVariant().toStringList();
    else if (const QString text = initial.toVariant().toString(); !text.isEmpty())
        field.initial = {text};
    return field.options.size() <= maxFormOptions ? std::optional(field) : std::nullopt;
}

QJsonValue valueOf(const FormField &field, const QStringList &value)
{
    switch (field.type) {
    case FieldType::Number:
        return value.first().toDouble();
    case FieldType::Integer:
        return value.first().toLongLong();
    case FieldType::Boolean:
        return value.first() == u"true";
    case FieldType::Choices:
        return QJsonArray::fromStringList(value);
    case FieldType::Text:
    case FieldType::Choice:
        break;
    }
    return value.first();
}

} // namespace

Result<ElicitationRequest> elicitationIn(const QString &server, const QByteArray &params)
{
    const QJsonObject json = QJsonDocument::fromJson(params).object();
    ElicitationRequest request{server, abridged(json[u"message"].toString(), 4000)};
    if (json[u"mode"] == u"url"_s) {
        request.url = QUrl(json[u"url"].toString(), QUrl::StrictMode);
        if (!isSecureAddress(request.url))
            return fail(
                ErrorKind::InvalidInput,
                QCoreApplication::translate("McpServer", "It wants to open an address that is not https."));
        return request;
    }
    // The fields keep the order in which the server wrote them.
    const QByteArray properties = rawMemberOf(rawMemberOf(params, "requestedSchema"), "properties");
    for (const JsonPart &part : properties.startsWith('{') ? jsonParts(properties) : QList<JsonPart>()) {
        const QJsonObject member = QJsonDocument::fromJson('{' + part.key + part.value + '}').object();
        const QString name = member.keys().value(0);
        auto field = fieldIn(name, member[name]);
        if (!field || request.fields.size() == maxFormFields)
            return fail(
                ErrorKind::InvalidInput,
                QCoreApplication::translate("McpServer", "It asks with a form that Systole cannot show."));
        field->isRequired = json[u"requestedSchema"][u"required"].toArray().contains(name);
        request.fields.append(*field);
    }
    return request;
}

QJsonObject elicitationResult(const ElicitationRequest &request, const ElicitationAnswer &answer)
{
    using enum ElicitationAnswer::Action;
    QJsonObject result{{u"action"_s,
                        answer.action == Accept        ? u"accept"_s
                            : answer.action == Decline ? u"decline"_s
                                                       : u"cancel"_s}};
    if (answer.action != Accept || !request.url.isEmpty())
        return result;
    QJsonObject content;
    for (qsizetype index = 0; index < request.fields.size(); ++index) {
        if (const QStringList value = answer.values.value(index); !value.isEmpty())
            content.insert(request.fields[index].name, valueOf(request.fields[index], value));
    }
    result.insert(u"content", content);
    return result;
}

} // namespace systole
