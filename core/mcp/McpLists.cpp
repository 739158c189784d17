#include "core/mcp/McpLists.h"

#include "core/base/Json.h"
#include "core/base/JsonParts.h"
#include "core/base/Text.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxItems = 1000;
constexpr qsizetype maxPages = 200;
constexpr qsizetype maxDescriptionLength = 2000;

class Wording
{
    Q_DECLARE_TR_FUNCTIONS(McpLists)
};

/// Collects the arguments that `schema` marks with "x-mcp-header". Returns false if a header is invalid.
bool collectHeaderArguments(const QJsonObject &schema, const QStringList &path,
                            QMap<QByteArray, QStringList> &headerArguments)
{
    static const QRegularExpression token = wholeMatch(uR"([\w!#$%&'*+.^`|~-]+)"_s);
    if (const QJsonValue named = schema[u"x-mcp-header"]; !named.isUndefined()) {
        const QByteArray header = "Mcp-Param-" + named.toString().toLatin1();
        const auto isSame = [&header](const QByteArray &other) {
            return other.compare(header, Qt::CaseInsensitive) == 0;
        };
        if (!named.toString().contains(token) || std::ranges::any_of(headerArguments.keys(), isSame)
            || !QStringList{u"string"_s, u"integer"_s, u"boolean"_s}.contains(schema[u"type"].toString()))
            return false;
        headerArguments.insert(header, path);
    }
    const QJsonObject properties = schema[u"properties"].toObject();
    return std::ranges::all_of(properties.keys(), [&](const QString &key) {
        return collectHeaderArguments(properties[key].toObject(), path + QStringList{key}, headerArguments);
    });
}

void listFrom(const McpRequester &request, QObject *context, const QString &kind, const QStringList &cursors,
              const QByteArrayList &earlier, const Promise<McpListing> &promise)
{
    const QJsonObject params = cursors.isEmpty() ? QJsonObject() : QJsonObject{{u"cursor"_s, cursors.last()}};
    whenFinished(request(kind + u"/list"_s, params), context, [=](const McpAnswer &answer) {
        if (!answer) {
            promise.resolve(std::unexpected(answer.error()));
            return;
        }
        QByteArrayList items = earlier;
        const QByteArray page =
            answer->rawMember(kind.contains(u'/') ? "resourceTemplates"_ba : kind.toLatin1());
        for (const JsonPart &item : page.startsWith('[') ? jsonParts(page) : QList<JsonPart>())
            items.append(item.value);
        const QJsonValue next = answer->value[u"nextCursor"];
        if (next.isString() && !cursors.contains(next.toString()) && cursors.size() < maxPages
            && items.size() < maxItems)
            listFrom(request, context, kind, cursors + QStringList{next.toString()}, items, promise);
        else
            promise.resolve(items.mid(0, maxItems));
    });
}

} // namespace

Result<McpToolInfo> McpToolInfo::from(const QByteArray &json, bool isHttp)
{
    const QJsonObject tool = QJsonDocument::fromJson(json).object();
    McpToolInfo info{
        tool[u"name"].toString(), abridged(tool[u"description"].toString(), maxDescriptionLength),
        minified(rawMemberOf(json, "inputSchema")), tool[u"annotations"][u"readOnlyHint"] == true};
    const auto leftOut = [&info](const QString &cause) {
        return fail(ErrorKind::InvalidInput,
                    Wording::tr("The tool “%1” is left out: %2.").arg(abridged(info.name, 128), cause));
    };
    if (info.name.isEmpty() || info.name.size() > 128)
        return leftOut(Wording::tr("its name is empty or too long"));
    if (info.schema.size() > maxSchemaBytes)
        return leftOut(Wording::tr("its schema is larger than %1 KiB").arg(maxSchemaBytes >> 10));
    if (tool[u"execution"][u"taskSupport"] == u"required"_s)
        return leftOut(Wording::tr("it runs only as an MCP task, which Systole does not support"));
    if (isHttp && !collectHeaderArguments(tool[u"inputSchema"].toObject(), {}, info.headerArguments))
        return leftOut(Wording::tr("an “x-mcp-header” in it is not valid"));
    return info;
}

McpHeaders McpToolInfo::headersFor(const QJsonObject &arguments) const
{
    McpHeaders headers;
    for (const auto &[header, path] : headerArguments.asKeyValueRange()) {
        QJsonValue value = arguments;
        for (const QString &key : path)
            value = value[key];
        if (value.isString() || value.isBool() || value.isDouble())
            headers.insert(header, mcpHeaderValue(value.toVariant().toString()));
    }
    return headers;
}

McpPromptInfo McpPromptInfo::from(const QByteArray &json)
{
    const QJsonObject prompt = QJsonDocument::fromJson(json).object();
    McpPromptInfo info{prompt[u"name"].toString(), prompt[u"description"].toString().simplified()};
    for (const QJsonValue argument : prompt[u"arguments"].toArray())
        info.arguments.append(argument[u"name"].toString());
    return info;
}

McpResourceInfo McpResourceInfo::from(const QByteArray &json)
{
    const QJsonObject resource = QJsonDocument::fromJson(json).object();
    const QStringList words{resource[u"title"].toString(resource[u"name"].toString()),
                            resource[u"description"].toString()};
    return {resource[u"uri"].toString(resource[u"uriTemplate"].toString()),
            abridged(words.join(u". ").simplified(), 300), !resource.contains(u"uri")};
}

QFuture<McpListing> listAll(const McpRequester &request, const QString &kind, QObject *context)
{
    const Promise<McpListing> promise;
    listFrom(request, context, kind, {}, {}, promise);
    return promise.future();
}

QFuture<McpListing> listAll(McpPeer &peer, const QString &kind)
{
    return listAll([&peer](const QString &method,
                           const QJsonObject &params) { return peer.request(method, params, {30s}); },
                   kind, &peer);
}

} // namespace systole
