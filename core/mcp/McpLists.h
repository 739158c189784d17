#pragma once

#include "core/base/Result.h"
#include "core/mcp/McpPeer.h"

namespace systole {

/// Describes a tool that an MCP server offers.
struct McpToolInfo {
    static constexpr qsizetype maxSchemaBytes = 64 << 10;

    QString name;
    QString description;
    QByteArray schema; ///< The input schema, as the server wrote it.
    bool claimsReadOnly = false;
    /// Maps each HTTP header to the path of the argument whose value the header repeats.
    QMap<QByteArray, QStringList> headerArguments;

    /// Parses one item of "tools/list". Fails if the tool cannot be used.
    static Result<McpToolInfo> from(const QByteArray &json, bool isHttp);

    McpHeaders headersFor(const QJsonObject &arguments) const;

    bool operator==(const McpToolInfo &) const = default;
};

/// Describes a prompt that an MCP server offers.
struct McpPromptInfo {
    QString name;
    QString description;
    QStringList arguments;

    static McpPromptInfo from(const QByteArray &json);
};

/// Describes a resource that an MCP server offers, or a template for the URIs of resources.
struct McpResourceInfo {
    QString uri;
    QString description;
    bool isTemplate = false;

    static McpResourceInfo from(const QByteArray &json);
};

using McpListing = std::expected<QByteArrayList, McpError>;
using McpRequester = std::function<QFuture<McpAnswer>(const QString &method, const QJsonObject &params)>;

/// Fetches every page of the list `kind`: "tools", "prompts", "resources" or "resources/templates". Returns
/// each item as the server wrote it.
QFuture<McpListing> listAll(const McpRequester &request, const QString &kind, QObject *context);
QFuture<McpListing> listAll(McpPeer &peer, const QString &kind);

} // namespace systole
